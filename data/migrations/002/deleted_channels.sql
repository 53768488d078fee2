ALTER TABLE channels ADD COLUMN deleted_at INTEGER;  -- when Discord said that it was gone
