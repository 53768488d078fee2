CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    settings TEXT,
    left_at INTEGER  -- when the server removed the bot
);
CREATE INDEX guilds_left ON guilds (left_at) WHERE left_at IS NOT NULL;

-- A channel's encounter is `state`, and then the changes in its records after `state_seq`.
CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    due INTEGER NOT NULL DEFAULT 0,  -- when its timer runs out
    tracker BLOB
);
CREATE INDEX channels_guild ON channels (guild);
CREATE INDEX channels_due ON channels (due) WHERE due > 0;

CREATE TABLE states (
    channel INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    state_seq INTEGER NOT NULL,
    state BLOB NOT NULL
);

-- The only place where a fight meets a Discord user. Erasing one sets `user` to NULL.
CREATE TABLE seats (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user INTEGER,
    PRIMARY KEY (channel, seat)
) WITHOUT ROWID;
CREATE INDEX seats_user ON seats (user);

CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    interaction INTEGER UNIQUE,  -- so that a repeated event does nothing
    root INTEGER,                -- the post that it rerolls, or whose offer it takes
    offer TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    body BLOB NOT NULL,          -- MessagePack
    UNIQUE (channel, seq)
);
CREATE INDEX records_root ON records (channel, root, offer, seq) WHERE root IS NOT NULL;

-- Records that the channel has yet to be told of.
CREATE TABLE outbox (
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    PRIMARY KEY (channel, seq)
) WITHOUT ROWID;

CREATE TABLE posts (
    message INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    seq INTEGER NOT NULL
);
CREATE INDEX posts_record ON posts (channel, seq);

CREATE TABLE saved (
    guild INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user INTEGER NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (guild, user, key)
);
CREATE INDEX saved_user ON saved (user);

CREATE TABLE books (
    guild INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    source BLOB NOT NULL,  -- as uploaded, comments and all
    UNIQUE (guild, key)
);

CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Channels share one connection, so a transaction that awaited midway could be torn by another.
-- Each write is therefore one statement, and these views spread it over the tables.
CREATE VIEW commits AS SELECT
    NULL AS guild, NULL AS channel, NULL AS seq, NULL AS interaction, NULL AS root, NULL AS offer,
    NULL AS body, NULL AS owed, NULL AS state, NULL AS due, NULL AS seats, NULL AS moved,
    NULL AS undone;

CREATE TRIGGER commit_record INSTEAD OF INSERT ON commits BEGIN
    INSERT OR IGNORE INTO guilds (id) SELECT NEW.guild WHERE NEW.seq = 1;
    INSERT OR IGNORE INTO channels (id, guild) SELECT NEW.channel, NEW.guild WHERE NEW.seq = 1;
    INSERT INTO records (channel, seq, interaction, root, offer, body)
        VALUES (NEW.channel, NEW.seq, NEW.interaction, NEW.root, NEW.offer, NEW.body);
    INSERT INTO outbox SELECT NEW.channel, NEW.seq WHERE NEW.owed;
    INSERT OR REPLACE INTO states SELECT NEW.channel, NEW.seq, NEW.state WHERE NEW.state IS NOT NULL;
    INSERT INTO seats SELECT NEW.channel, key, value FROM json_each(NEW.seats);
    UPDATE channels SET due = NEW.due WHERE id = NEW.channel AND due != NEW.due;
    UPDATE records SET undone = NEW.undone WHERE channel = NEW.channel AND seq = NEW.moved;
END;

CREATE VIEW deliveries AS SELECT NULL AS channel, NULL AS seq, NULL AS post, NULL AS message;

CREATE TRIGGER deliver INSTEAD OF INSERT ON deliveries BEGIN
    DELETE FROM outbox WHERE channel = NEW.channel AND seq = NEW.seq;
    INSERT OR IGNORE INTO posts
        SELECT NEW.message, id, NEW.post FROM channels WHERE id = NEW.channel AND NEW.message > 0;
END;

CREATE VIEW erasures AS SELECT NULL AS user;

CREATE TRIGGER erase_user INSTEAD OF INSERT ON erasures BEGIN
    UPDATE seats SET user = NULL WHERE user = NEW.user;
    DELETE FROM saved WHERE user = NEW.user;
END;
