-- CreateTable
CREATE TABLE "SendToken" (
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "lastUsedAt" DOUBLE PRECISION,

    CONSTRAINT "SendToken_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Dismissal" (
    "key" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "level" DOUBLE PRECISION NOT NULL,
    "dismissedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Dismissal_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "FindingSpell" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "gate" TEXT,
    "message" TEXT NOT NULL,
    "repos" TEXT NOT NULL,
    "openedAt" DOUBLE PRECISION NOT NULL,
    "closedAt" DOUBLE PRECISION,

    CONSTRAINT "FindingSpell_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "GateTest" (
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "file" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "ranAt" DOUBLE PRECISION NOT NULL,
    "mustFire" INTEGER NOT NULL,
    "mustPass" INTEGER NOT NULL,
    "failed" INTEGER NOT NULL,
    "gaps" INTEGER NOT NULL,
    "cases" TEXT NOT NULL,
    "probes" TEXT,

    CONSTRAINT "GateTest_pkey" PRIMARY KEY ("handlerId","repoId","file")
);

-- CreateTable
CREATE TABLE "Replay" (
    "id" SERIAL NOT NULL,
    "handlerId" INTEGER NOT NULL,
    "ranAt" DOUBLE PRECISION NOT NULL,
    "report" TEXT NOT NULL,

    CONSTRAINT "Replay_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Scan" (
    "repoId" INTEGER NOT NULL,
    "machine" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "persona" TEXT,
    "digest" TEXT NOT NULL,
    "remarks" TEXT NOT NULL,
    "firstAt" DOUBLE PRECISION NOT NULL,
    "scannedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Scan_pkey" PRIMARY KEY ("repoId","machine")
);

-- CreateTable
CREATE TABLE "Wiring" (
    "id" SERIAL NOT NULL,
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
    "changedAt" DOUBLE PRECISION NOT NULL,
    "since" DOUBLE PRECISION NOT NULL,
    "until" DOUBLE PRECISION,

    CONSTRAINT "Wiring_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Exemption" (
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "madeAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Exemption_pkey" PRIMARY KEY ("handlerId","repoId")
);

-- CreateTable
CREATE TABLE "Loss" (
    "id" TEXT NOT NULL,
    "machine" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "lastAt" DOUBLE PRECISION NOT NULL,
    "detail" TEXT,

    CONSTRAINT "Loss_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Outcome" (
    "sessionKey" TEXT NOT NULL,
    "check" TEXT NOT NULL,
    "passed" BOOLEAN NOT NULL,
    "gradedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Outcome_pkey" PRIMARY KEY ("sessionKey","check")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" SERIAL NOT NULL,
    "topic" TEXT NOT NULL,
    "alert" TEXT NOT NULL,
    "createdAt" DOUBLE PRECISION NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" DOUBLE PRECISION,
    "deliveredAt" DOUBLE PRECISION,
    "error" TEXT,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Fire" (
    "runSeq" INTEGER NOT NULL,
    "seriesId" INTEGER NOT NULL,
    "startedAt" DOUBLE PRECISION NOT NULL,
    "day" INTEGER NOT NULL,
    "rank" DOUBLE PRECISION NOT NULL,
    "poolId" INTEGER NOT NULL DEFAULT 0,
    "label" TEXT NOT NULL DEFAULT '',
    "actionId" INTEGER,
    "sampled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Fire_pkey" PRIMARY KEY ("runSeq")
);

-- CreateTable
CREATE TABLE "FireCount" (
    "day" INTEGER NOT NULL,
    "seriesId" INTEGER NOT NULL,
    "poolId" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "fires" INTEGER NOT NULL,

    CONSTRAINT "FireCount_pkey" PRIMARY KEY ("day","seriesId","poolId","label")
);

-- CreateTable
CREATE TABLE "Sample" (
    "id" SERIAL NOT NULL,
    "filter" TEXT NOT NULL,
    "drawnAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Sample_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Pool" (
    "id" SERIAL NOT NULL,
    "samples" TEXT NOT NULL,

    CONSTRAINT "Pool_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LabelAction" (
    "id" SERIAL NOT NULL,
    "label" TEXT NOT NULL,
    "picked" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "note" TEXT,
    "filter" TEXT,
    "fires" INTEGER NOT NULL,
    "runSeq" INTEGER NOT NULL,
    "undoneAt" DOUBLE PRECISION,

    CONSTRAINT "LabelAction_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LabelEntry" (
    "runSeq" INTEGER NOT NULL,
    "actionId" INTEGER NOT NULL,
    "label" TEXT,
    "sampled" BOOLEAN NOT NULL,

    CONSTRAINT "LabelEntry_pkey" PRIMARY KEY ("runSeq","actionId")
);

-- CreateTable
CREATE TABLE "Flag" (
    "id" SERIAL NOT NULL,
    "gateId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "session" TEXT,

    CONSTRAINT "Flag_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FlagExample" (
    "flagId" INTEGER NOT NULL,
    "runSeq" INTEGER NOT NULL,

    CONSTRAINT "FlagExample_pkey" PRIMARY KEY ("flagId","runSeq")
);

-- CreateTable
CREATE TABLE "FlagEvent" (
    "id" SERIAL NOT NULL,
    "flagId" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "note" TEXT,
    "version" TEXT,
    "actionId" INTEGER,

    CONSTRAINT "FlagEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Note" (
    "runSeq" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "limit" DOUBLE PRECISION NOT NULL,
    "bin" INTEGER NOT NULL,
    "seriesId" INTEGER NOT NULL,
    "startedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Note_pkey" PRIMARY KEY ("runSeq","kind","name","limit","bin")
);

-- CreateTable
CREATE TABLE "NoteCount" (
    "kind" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "seriesId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "limit" DOUBLE PRECISION NOT NULL,
    "bin" INTEGER NOT NULL,
    "runs" INTEGER NOT NULL,

    CONSTRAINT "NoteCount_pkey" PRIMARY KEY ("kind","day","seriesId","name","limit","bin")
);

-- CreateTable
CREATE TABLE "Gate" (
    "id" SERIAL NOT NULL,
    "event" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "roleSettled" BOOLEAN NOT NULL DEFAULT false,
    "description" TEXT NOT NULL DEFAULT '',
    "archived" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Gate_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Handler" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "command" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "gateId" INTEGER NOT NULL,

    CONSTRAINT "Handler_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Version" (
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "firstAt" DOUBLE PRECISION NOT NULL,
    "lastAt" DOUBLE PRECISION NOT NULL,
    "script" TEXT,
    "condition" TEXT,
    "timeout" DOUBLE PRECISION,
    "async" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Version_pkey" PRIMARY KEY ("handlerId","repoId","hash")
);

-- CreateTable
CREATE TABLE "Repo" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "persona" TEXT,

    CONSTRAINT "Repo_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "repoId" INTEGER NOT NULL,
    "persona" TEXT NOT NULL,
    "model" TEXT,
    "startedAt" DOUBLE PRECISION NOT NULL,
    "endedAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Series" (
    "id" SERIAL NOT NULL,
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
    "source" TEXT NOT NULL,

    CONSTRAINT "Series_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Rollup" (
    "seriesId" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "runs" INTEGER NOT NULL,
    "totalMs" DOUBLE PRECISION NOT NULL,
    "injectedChars" DOUBLE PRECISION NOT NULL,
    "durations" TEXT NOT NULL,

    CONSTRAINT "Rollup_pkey" PRIMARY KEY ("seriesId","day")
);

-- CreateTable
CREATE TABLE "Input" (
    "id" SERIAL NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "body" BYTEA,
    "masked" BOOLEAN NOT NULL,
    "trimmed" BOOLEAN NOT NULL,

    CONSTRAINT "Input_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "seq" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "seriesId" INTEGER NOT NULL,
    "sessionId" INTEGER NOT NULL,
    "inputId" INTEGER NOT NULL,
    "startedAt" DOUBLE PRECISION NOT NULL,
    "durationMs" DOUBLE PRECISION,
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
    "extra" TEXT,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Entry" (
    "seq" SERIAL NOT NULL,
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
    "at" DOUBLE PRECISION NOT NULL,
    "from" DOUBLE PRECISION NOT NULL,
    "until" DOUBLE PRECISION NOT NULL,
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
    "firings" TEXT,

    CONSTRAINT "Entry_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Usage" (
    "sessionId" INTEGER NOT NULL,
    "model" TEXT NOT NULL,
    "messages" INTEGER NOT NULL,
    "inputTokens" DOUBLE PRECISION NOT NULL,
    "cacheReadTokens" DOUBLE PRECISION NOT NULL,
    "cacheWriteTokens" DOUBLE PRECISION NOT NULL,
    "outputTokens" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Usage_pkey" PRIMARY KEY ("sessionId","model")
);

-- CreateTable
CREATE TABLE "Activity" (
    "day" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "persona" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,

    CONSTRAINT "Activity_pkey" PRIMARY KEY ("day","repoId","persona","kind","name","tool")
);

-- CreateTable
CREATE TABLE "Expectation" (
    "day" INTEGER NOT NULL,
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "persona" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "expected" INTEGER NOT NULL,
    "missed" INTEGER NOT NULL,
    "firstAt" DOUBLE PRECISION NOT NULL,
    "lastAt" DOUBLE PRECISION NOT NULL,
    "heardAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Expectation_pkey" PRIMARY KEY ("day","handlerId","repoId","persona","place")
);

-- CreateTable
CREATE TABLE "Workaround" (
    "callId" TEXT NOT NULL,
    "runSeq" INTEGER NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "tool" TEXT NOT NULL,

    CONSTRAINT "Workaround_pkey" PRIMARY KEY ("callId")
);

-- CreateTable
CREATE TABLE "Bookmark" (
    "file" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Bookmark_pkey" PRIMARY KEY ("file")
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

-- AddForeignKey
ALTER TABLE "Handler" ADD CONSTRAINT "Handler_gateId_fkey" FOREIGN KEY ("gateId") REFERENCES "Gate"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
