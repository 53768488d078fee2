-- `guilds.bytes` is the size of a server's records, states, saved characters and books.
-- INSERT OR REPLACE fires the DELETE triggers only under PRAGMA recursive_triggers.
ALTER TABLE guilds ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;

UPDATE guilds SET bytes =
    (SELECT total(length(body)) FROM channels JOIN records ON channel = channels.id
        WHERE guild = guilds.id)
    + (SELECT total(length(state)) FROM channels JOIN states ON channel = channels.id
        WHERE guild = guilds.id)
    + (SELECT total(length(CAST(body AS BLOB))) FROM saved WHERE guild = guilds.id)
    + (SELECT total(length(CAST(rules AS BLOB)) + length(source)) FROM books
        WHERE guild = guilds.id);

-- A cascade comes after the channel's row has gone, too late to find its server.
CREATE TRIGGER empty_channel BEFORE DELETE ON channels BEGIN
    DELETE FROM records WHERE channel = OLD.id;
    DELETE FROM states WHERE channel = OLD.id;
END;

CREATE TRIGGER count_records_added AFTER INSERT ON records BEGIN
    UPDATE guilds SET bytes = bytes + length(NEW.body)
    WHERE id = (SELECT guild FROM channels WHERE id = NEW.channel);
END;
CREATE TRIGGER count_records_changed AFTER UPDATE OF body ON records BEGIN
    UPDATE guilds SET bytes = bytes + length(NEW.body) - length(OLD.body)
    WHERE id = (SELECT guild FROM channels WHERE id = NEW.channel);
END;
CREATE TRIGGER count_records_removed AFTER DELETE ON records BEGIN
    UPDATE guilds SET bytes = bytes - length(OLD.body)
    WHERE id = (SELECT guild FROM channels WHERE id = OLD.channel);
END;

CREATE TRIGGER count_states_added AFTER INSERT ON states BEGIN
    UPDATE guilds SET bytes = bytes + length(NEW.state)
    WHERE id = (SELECT guild FROM channels WHERE id = NEW.channel);
END;
CREATE TRIGGER count_states_changed AFTER UPDATE OF state ON states BEGIN
    UPDATE guilds SET bytes = bytes + length(NEW.state) - length(OLD.state)
    WHERE id = (SELECT guild FROM channels WHERE id = NEW.channel);
END;
CREATE TRIGGER count_states_removed AFTER DELETE ON states BEGIN
    UPDATE guilds SET bytes = bytes - length(OLD.state)
    WHERE id = (SELECT guild FROM channels WHERE id = OLD.channel);
END;

CREATE TRIGGER count_saved_added AFTER INSERT ON saved BEGIN
    UPDATE guilds SET bytes = bytes + length(CAST(NEW.body AS BLOB))
    WHERE id = NEW.guild;
END;
CREATE TRIGGER count_saved_changed AFTER UPDATE OF body ON saved BEGIN
    UPDATE guilds SET bytes = bytes
        + length(CAST(NEW.body AS BLOB))
        - length(CAST(OLD.body AS BLOB))
    WHERE id = NEW.guild;
END;
CREATE TRIGGER count_saved_removed AFTER DELETE ON saved BEGIN
    UPDATE guilds SET bytes = bytes - length(CAST(OLD.body AS BLOB))
    WHERE id = OLD.guild;
END;

CREATE TRIGGER count_books_added AFTER INSERT ON books BEGIN
    UPDATE guilds SET bytes = bytes + (length(CAST(NEW.rules AS BLOB)) + length(NEW.source))
    WHERE id = NEW.guild;
END;
CREATE TRIGGER count_books_changed AFTER UPDATE OF rules, source ON books BEGIN
    UPDATE guilds SET bytes = bytes
        + (length(CAST(NEW.rules AS BLOB)) + length(NEW.source))
        - (length(CAST(OLD.rules AS BLOB)) + length(OLD.source))
    WHERE id = NEW.guild;
END;
CREATE TRIGGER count_books_removed AFTER DELETE ON books BEGIN
    UPDATE guilds SET bytes = bytes - (length(CAST(OLD.rules AS BLOB)) + length(OLD.source))
    WHERE id = OLD.guild;
END;
