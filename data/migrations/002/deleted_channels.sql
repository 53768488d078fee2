ALTER TABLE channels ADD COLUMN deleted_at INTEGER;  -- when Discord said that it was gone
CREATE INDEX channels_deleted ON channels (deleted_at) WHERE deleted_at IS NOT NULL;
