-- Each stored input becomes a pack of one line.
CREATE TABLE "InputPack" (
    "id" SERIAL NOT NULL,
    "hash" TEXT NOT NULL,
    "body" BYTEA,
    "held" INTEGER NOT NULL,
    "masked" BOOLEAN NOT NULL,
    "trimmed" BOOLEAN NOT NULL,

    CONSTRAINT "InputPack_pkey" PRIMARY KEY ("id")
);
INSERT INTO "InputPack" ("id", "hash", "body", "held", "masked", "trimmed")
SELECT "id", "sessionId" || ' ' || "hash", "body", CASE WHEN "body" IS NULL THEN 0 ELSE 1 END, "masked", "trimmed" FROM "Input";
SELECT setval(pg_get_serial_sequence('"InputPack"', 'id'), MAX("id")) FROM "InputPack";
DROP TABLE "Input";
CREATE UNIQUE INDEX "InputPack_hash_key" ON "InputPack"("hash");

ALTER TABLE "Run" RENAME COLUMN "inputId" TO "packId";
ALTER TABLE "Run" ADD COLUMN "packLine" INTEGER NOT NULL DEFAULT 0;
