-- CreateTable
CREATE TABLE "Forgotten" (
    "kind" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "until" REAL NOT NULL DEFAULT 0,
    "chars" INTEGER NOT NULL DEFAULT 0,
    "sum" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("kind", "hash")
) WITHOUT ROWID;
