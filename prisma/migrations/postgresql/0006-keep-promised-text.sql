-- Earlier releases promised to keep prompts, replies and subjects. Expiry spares those of the rows up to these.
INSERT INTO "Setting" ("key", "value") SELECT 'keptText:Run', CAST("seq" AS TEXT) FROM "Run" ORDER BY "Run"."seq" DESC LIMIT 1;
INSERT INTO "Setting" ("key", "value") SELECT 'keptText:Entry', CAST("seq" AS TEXT) FROM "Entry" ORDER BY "Entry"."seq" DESC LIMIT 1;
-- They also left the bytes of what had expired in the file.
INSERT INTO "Setting" ("key", "value") SELECT 'unscrubbed', 'upgrade' FROM "Run" LIMIT 1;
