-- An edit of this message failed, so the next start must look at its game again.
ALTER TABLE posted ADD COLUMN edit_failed INTEGER NOT NULL DEFAULT 0;
