-- Records are numbered by the clock, so a commit now says whether it is its channel's first.
-- Any other must fail where the channel has been erased, since its changes would have no base.
DROP VIEW commits;

-- The record that an undo or redo moved, and whose patch it therefore does not store again.
ALTER TABLE records ADD COLUMN moved INTEGER;

CREATE VIEW commits AS SELECT
    NULL AS guild, NULL AS channel, NULL AS seq, NULL AS interaction, NULL AS root, NULL AS offer,
    NULL AS body, NULL AS owed, NULL AS state, NULL AS due, NULL AS seats, NULL AS moved,
    NULL AS undone, NULL AS is_first;

CREATE TRIGGER commit_record INSTEAD OF INSERT ON commits BEGIN
    INSERT OR IGNORE INTO guilds (id) SELECT NEW.guild WHERE NEW.is_first;
    INSERT OR IGNORE INTO channels (id, guild) SELECT NEW.channel, NEW.guild WHERE NEW.is_first;
    INSERT INTO records (channel, seq, interaction, root, offer, body, moved)
        VALUES (NEW.channel, NEW.seq, NEW.interaction, NEW.root, NEW.offer, NEW.body, NEW.moved);
    INSERT INTO outbox SELECT NEW.channel, NEW.seq WHERE NEW.owed;
    INSERT OR REPLACE INTO states SELECT NEW.channel, NEW.seq, NEW.state WHERE NEW.state IS NOT NULL;
    INSERT INTO seats SELECT NEW.channel, key, value FROM json_each(NEW.seats);
    UPDATE channels SET due = NEW.due WHERE id = NEW.channel AND due != NEW.due;
    UPDATE records SET undone = NEW.undone WHERE channel = NEW.channel AND seq = NEW.moved;
END;
