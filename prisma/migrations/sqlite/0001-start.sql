-- CreateTable
CREATE TABLE "SendToken" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "createdAt" REAL NOT NULL,
    "lastUsedAt" REAL
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Dismissal" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "reason" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "level" REAL NOT NULL,
    "dismissedAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "FindingSpell" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "gate" TEXT,
    "message" TEXT NOT NULL,
    "repos" TEXT NOT NULL,
    "openedAt" REAL NOT NULL,
    "closedAt" REAL
);

-- CreateTable
CREATE TABLE "GateTest" (
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "file" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "ranAt" REAL NOT NULL,
    "mustFire" INTEGER NOT NULL,
    "mustPass" INTEGER NOT NULL,
    "failed" INTEGER NOT NULL,
    "gaps" INTEGER NOT NULL,
    "cases" TEXT NOT NULL,
    "probes" TEXT,

    PRIMARY KEY ("handlerId", "repoId", "file")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Replay" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "handlerId" INTEGER NOT NULL,
    "ranAt" REAL NOT NULL,
    "report" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Scan" (
    "repoId" INTEGER NOT NULL,
    "machine" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "persona" TEXT,
    "digest" TEXT NOT NULL,
    "remarks" TEXT NOT NULL,
    "firstAt" REAL NOT NULL,
    "scannedAt" REAL NOT NULL,

    PRIMARY KEY ("repoId", "machine")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Wiring" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repoId" INTEGER NOT NULL,
    "machine" TEXT NOT NULL,
    "handlerId" INTEGER NOT NULL,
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

-- CreateTable
CREATE TABLE "Exemption" (
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "madeAt" REAL NOT NULL,

    PRIMARY KEY ("handlerId", "repoId")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Loss" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "machine" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "lastAt" REAL NOT NULL,
    "detail" TEXT
);

-- CreateTable
CREATE TABLE "Outcome" (
    "sessionKey" TEXT NOT NULL,
    "check" TEXT NOT NULL,
    "passed" BOOLEAN NOT NULL,
    "gradedAt" REAL NOT NULL,

    PRIMARY KEY ("sessionKey", "check")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Delivery" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "topic" TEXT NOT NULL,
    "alert" TEXT NOT NULL,
    "createdAt" REAL NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" REAL,
    "deliveredAt" REAL,
    "error" TEXT
);

-- CreateTable
CREATE TABLE "Fire" (
    "runSeq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "seriesId" INTEGER NOT NULL,
    "startedAt" REAL NOT NULL,
    "day" INTEGER NOT NULL,
    "rank" REAL NOT NULL,
    "poolId" INTEGER NOT NULL DEFAULT 0,
    "label" TEXT NOT NULL DEFAULT '',
    "actionId" INTEGER,
    "sampled" BOOLEAN NOT NULL DEFAULT false
);

-- CreateTable
CREATE TABLE "FireCount" (
    "day" INTEGER NOT NULL,
    "seriesId" INTEGER NOT NULL,
    "poolId" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "fires" INTEGER NOT NULL,

    PRIMARY KEY ("day", "seriesId", "poolId", "label")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Sample" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "filter" TEXT NOT NULL,
    "drawnAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Pool" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "samples" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "LabelAction" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "label" TEXT NOT NULL,
    "picked" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "note" TEXT,
    "filter" TEXT,
    "fires" INTEGER NOT NULL,
    "runSeq" INTEGER NOT NULL,
    "undoneAt" REAL
);

-- CreateTable
CREATE TABLE "LabelEntry" (
    "runSeq" INTEGER NOT NULL,
    "actionId" INTEGER NOT NULL,
    "label" TEXT,
    "sampled" BOOLEAN NOT NULL,

    PRIMARY KEY ("runSeq", "actionId")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Flag" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "gateId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "session" TEXT
);

-- CreateTable
CREATE TABLE "FlagExample" (
    "flagId" INTEGER NOT NULL,
    "runSeq" INTEGER NOT NULL,

    PRIMARY KEY ("flagId", "runSeq")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "FlagEvent" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "flagId" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "note" TEXT,
    "version" TEXT,
    "actionId" INTEGER
);

-- CreateTable
CREATE TABLE "Note" (
    "runSeq" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "limit" REAL NOT NULL,
    "bin" INTEGER NOT NULL,
    "seriesId" INTEGER NOT NULL,
    "startedAt" REAL NOT NULL,

    PRIMARY KEY ("runSeq", "kind", "name", "limit", "bin")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "NoteCount" (
    "kind" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "seriesId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "limit" REAL NOT NULL,
    "bin" INTEGER NOT NULL,
    "runs" INTEGER NOT NULL,

    PRIMARY KEY ("kind", "day", "seriesId", "name", "limit", "bin")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Gate" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "event" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "roleSettled" BOOLEAN NOT NULL DEFAULT false,
    "description" TEXT NOT NULL DEFAULT '',
    "archived" BOOLEAN NOT NULL DEFAULT false
);

-- CreateTable
CREATE TABLE "Handler" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "command" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "gateId" INTEGER NOT NULL,
    CONSTRAINT "Handler_gateId_fkey" FOREIGN KEY ("gateId") REFERENCES "Gate" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Version" (
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "firstAt" REAL NOT NULL,
    "lastAt" REAL NOT NULL,
    "script" TEXT,
    "condition" TEXT,
    "timeout" REAL,
    "async" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("handlerId", "repoId", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Repo" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "persona" TEXT
);

-- CreateTable
CREATE TABLE "Session" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    "repoId" INTEGER NOT NULL,
    "persona" TEXT NOT NULL,
    "model" TEXT,
    "startedAt" REAL NOT NULL,
    "endedAt" REAL NOT NULL
);

-- CreateTable
CREATE TABLE "Series" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    "grain" TEXT NOT NULL,
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "persona" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "fault" TEXT NOT NULL,
    "flaw" TEXT NOT NULL,
    "source" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Rollup" (
    "seriesId" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "runs" INTEGER NOT NULL,
    "totalMs" REAL NOT NULL,
    "injectedChars" REAL NOT NULL,
    "durations" TEXT NOT NULL,

    PRIMARY KEY ("seriesId", "day")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Input" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sessionId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "body" BLOB,
    "masked" BOOLEAN NOT NULL,
    "trimmed" BOOLEAN NOT NULL
);

-- CreateTable
CREATE TABLE "Run" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "seriesId" INTEGER NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "inputId" INTEGER NOT NULL,
    "startedAt" REAL NOT NULL,
    "durationMs" REAL,
    "exitCode" INTEGER,
    "injectedChars" INTEGER NOT NULL,
    "promptId" TEXT,
    "callId" TEXT,
    "agentId" TEXT,
    "agentType" TEXT,
    "subject" TEXT NOT NULL,
    "reason" TEXT,
    "search" TEXT,
    "shape" TEXT,
    "stdout" TEXT NOT NULL,
    "stderr" TEXT NOT NULL,
    "notes" TEXT,
    "extra" TEXT
);

-- CreateTable
CREATE TABLE "Entry" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "persona" TEXT NOT NULL,
    "entrypoint" TEXT NOT NULL,
    "agentId" TEXT,
    "agentType" TEXT,
    "promptId" TEXT,
    "kind" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "from" REAL NOT NULL,
    "until" REAL NOT NULL,
    "text" TEXT NOT NULL,
    "tool" TEXT,
    "input" TEXT,
    "files" TEXT,
    "outcome" TEXT,
    "model" TEXT,
    "inputTokens" INTEGER,
    "cacheReadTokens" INTEGER,
    "cacheWriteTokens" INTEGER,
    "outputTokens" INTEGER,
    "firings" TEXT
);

-- CreateTable
CREATE TABLE "Usage" (
    "sessionId" INTEGER NOT NULL,
    "model" TEXT NOT NULL,
    "messages" INTEGER NOT NULL,
    "inputTokens" REAL NOT NULL,
    "cacheReadTokens" REAL NOT NULL,
    "cacheWriteTokens" REAL NOT NULL,
    "outputTokens" REAL NOT NULL,

    PRIMARY KEY ("sessionId", "model")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Activity" (
    "day" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "persona" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,

    PRIMARY KEY ("day", "repoId", "persona", "kind", "name", "tool")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Expectation" (
    "day" INTEGER NOT NULL,
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "persona" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "expected" INTEGER NOT NULL,
    "missed" INTEGER NOT NULL,
    "firstAt" REAL NOT NULL,
    "lastAt" REAL NOT NULL,
    "heardAt" REAL NOT NULL,

    PRIMARY KEY ("day", "handlerId", "repoId", "persona", "place")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Workaround" (
    "callId" TEXT NOT NULL PRIMARY KEY,
    "runSeq" INTEGER NOT NULL,
    "at" REAL NOT NULL,
    "tool" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Bookmark" (
    "file" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "SendToken_hash_key" ON "SendToken"("hash");

-- CreateIndex
CREATE INDEX "FindingSpell_closedAt_idx" ON "FindingSpell"("closedAt");

-- CreateIndex
CREATE INDEX "Replay_handlerId_idx" ON "Replay"("handlerId");

-- CreateIndex
CREATE INDEX "Wiring_repoId_machine_idx" ON "Wiring"("repoId", "machine");

-- CreateIndex
CREATE INDEX "Loss_lastAt_idx" ON "Loss"("lastAt");

-- CreateIndex
CREATE INDEX "Delivery_topic_idx" ON "Delivery"("topic");

-- CreateIndex
CREATE INDEX "Delivery_nextAttemptAt_idx" ON "Delivery"("nextAttemptAt");

-- CreateIndex
CREATE INDEX "Fire_poolId_label_rank_idx" ON "Fire"("poolId", "label", "rank");

-- CreateIndex
CREATE INDEX "Fire_sampled_day_idx" ON "Fire"("sampled", "day");

-- CreateIndex
CREATE INDEX "Fire_label_startedAt_idx" ON "Fire"("label", "startedAt");

-- CreateIndex
CREATE INDEX "LabelEntry_actionId_idx" ON "LabelEntry"("actionId");

-- CreateIndex
CREATE INDEX "FlagEvent_flagId_idx" ON "FlagEvent"("flagId");

-- CreateIndex
CREATE INDEX "Note_kind_startedAt_idx" ON "Note"("kind", "startedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Gate_event_name_key" ON "Gate"("event", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Handler_key_key" ON "Handler"("key");

-- CreateIndex
CREATE INDEX "Handler_gateId_idx" ON "Handler"("gateId");

-- CreateIndex
CREATE UNIQUE INDEX "Repo_key_key" ON "Repo"("key");

-- CreateIndex
CREATE UNIQUE INDEX "Repo_name_key" ON "Repo"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Session_key_key" ON "Session"("key");

-- CreateIndex
CREATE INDEX "Session_endedAt_idx" ON "Session"("endedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Series_key_key" ON "Series"("key");

-- CreateIndex
CREATE INDEX "Series_grain_handlerId_repoId_idx" ON "Series"("grain", "handlerId", "repoId");

-- CreateIndex
CREATE UNIQUE INDEX "Input_sessionId_hash_key" ON "Input"("sessionId", "hash");

-- CreateIndex
CREATE UNIQUE INDEX "Run_id_key" ON "Run"("id");

-- CreateIndex
CREATE INDEX "Run_startedAt_idx" ON "Run"("startedAt");

-- CreateIndex
CREATE INDEX "Run_seriesId_startedAt_idx" ON "Run"("seriesId", "startedAt");

-- CreateIndex
CREATE INDEX "Run_sessionId_startedAt_idx" ON "Run"("sessionId", "startedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Entry_id_key" ON "Entry"("id");

-- CreateIndex
CREATE INDEX "Entry_sessionId_until_idx" ON "Entry"("sessionId", "until");

-- CreateIndex
CREATE INDEX "Workaround_at_idx" ON "Workaround"("at");
