-- PostgreSQL sorted the rows' numbers as text, and so would have spared too few.
UPDATE "Setting" SET "value" = (SELECT CAST(COALESCE(MAX("seq"), 0) AS TEXT) FROM "Run") WHERE "key" = 'keptText:Run';
UPDATE "Setting" SET "value" = (SELECT CAST(COALESCE(MAX("seq"), 0) AS TEXT) FROM "Entry") WHERE "key" = 'keptText:Entry';
