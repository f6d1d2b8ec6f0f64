-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Wiring" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repoId" INTEGER NOT NULL,
    "machine" TEXT NOT NULL,
    "handlerId" INTEGER NOT NULL,
    "agents" TEXT NOT NULL DEFAULT 'claude-code',
    "source" TEXT NOT NULL,
    "matcher" TEXT,
    "condition" TEXT,
    "file" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "script" TEXT,
    "version" TEXT NOT NULL,
    "async" BOOLEAN NOT NULL,
    "wrapped" BOOLEAN NOT NULL,
    "obstacle" TEXT,
    "stoppedBy" TEXT,
    "changedAt" REAL NOT NULL,
    "since" REAL NOT NULL,
    "until" REAL
);
INSERT INTO "new_Wiring" ("async", "changedAt", "condition", "file", "handlerId", "id", "line", "machine", "matcher", "obstacle", "repoId", "script", "since", "source", "stoppedBy", "until", "version", "wrapped") SELECT "async", "changedAt", "condition", "file", "handlerId", "id", "line", "machine", "matcher", "obstacle", "repoId", "script", "since", "source", "stoppedBy", "until", "version", "wrapped" FROM "Wiring";
DROP TABLE "Wiring";
ALTER TABLE "new_Wiring" RENAME TO "Wiring";
CREATE INDEX "Wiring_repoId_machine_idx" ON "Wiring"("repoId", "machine");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
