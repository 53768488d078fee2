-- A question that waits for its answer, with the action that asked it.
CREATE TABLE questions (
    token TEXT PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user INTEGER NOT NULL,
    member INTEGER,  -- another person whom the action names
    asked_at INTEGER NOT NULL,
    body BLOB NOT NULL
);
CREATE INDEX questions_user ON questions (user, asked_at);
CREATE INDEX questions_age ON questions (asked_at);

-- A person keeps their latest few, and none is kept for over a week.
CREATE TRIGGER drop_old_questions AFTER INSERT ON questions BEGIN
    DELETE FROM questions WHERE asked_at < NEW.asked_at - 604800;
    DELETE FROM questions WHERE rowid IN (
        SELECT rowid FROM questions WHERE user = NEW.user ORDER BY rowid DESC LIMIT -1 OFFSET 10);
END;

-- What people save is now of two kinds, and a character may share its name with an ability.
DROP TRIGGER erase_user;
ALTER TABLE saved RENAME TO saved_before;
CREATE TABLE saved (
    guild INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user INTEGER NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    kind TEXT NOT NULL DEFAULT 'actor',
    UNIQUE (guild, user, kind, key)
);
INSERT INTO saved (guild, user, key, body) SELECT guild, user, key, body FROM saved_before;
DROP TABLE saved_before;
CREATE INDEX saved_user ON saved (user);

CREATE TRIGGER erase_user INSTEAD OF INSERT ON erasures BEGIN
    UPDATE seats SET user = NULL WHERE user = NEW.user;
    DELETE FROM saved WHERE user = NEW.user;
    DELETE FROM questions WHERE NEW.user IN (user, member);
END;
