-- Old dismissals and history are copied with an empty cause, and are given their episodes when the database is opened.
CREATE TABLE "old_Dismissal" AS SELECT * FROM "Dismissal";
DROP TABLE "Dismissal";

CREATE TABLE "Dismissal" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "firstAt" DOUBLE PRECISION,
    "lastAt" DOUBLE PRECISION,
    "reason" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "level" DOUBLE PRECISION NOT NULL,
    "dismissedAt" DOUBLE PRECISION NOT NULL,
    "endedAt" DOUBLE PRECISION,

    CONSTRAINT "Dismissal_pkey" PRIMARY KEY ("id")
);

INSERT INTO "Dismissal" ("key", "cause", "handlerId", "repoId", "reason", "severity", "level", "dismissedAt")
SELECT "key", '', 0, 0, "reason", "severity", "level", "dismissedAt" FROM "old_Dismissal";
DROP TABLE "old_Dismissal";

CREATE TABLE "Trace" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "firstAt" DOUBLE PRECISION,
    "lastAt" DOUBLE PRECISION,
    "severity" TEXT NOT NULL,
    "gate" TEXT,
    "message" TEXT NOT NULL,
    "fix" TEXT NOT NULL,
    "kept" BOOLEAN NOT NULL,
    "noticedAt" DOUBLE PRECISION NOT NULL,
    "closedAt" DOUBLE PRECISION,
    "alert" TEXT NOT NULL,

    CONSTRAINT "Trace_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "Trace_closedAt_idx" ON "Trace"("closedAt");

-- A row for each repo. The kinds that are listed can be worked out again from their evidence; the rest are kept.
-- A test that failed in several repos quoted the worst of them, which is not true of each.
INSERT INTO "Trace" ("key", "kind", "cause", "handlerId", "repoId", "severity", "gate", "message", "fix", "kept", "noticedAt", "closedAt", "alert")
SELECT past."key", past."kind", '',
    COALESCE((SELECT MIN(h."id") FROM "Handler" h JOIN "Gate" g ON g."id" = h."gateId" WHERE g."name" = past."gate"), 0),
    COALESCE(p."id", 0), past."severity", past."gate",
    CASE WHEN past."kind" = 'failing-test' AND past."repos" LIKE '%","%' THEN 'failed some of its test cases.' ELSE past."message" END,
    '',
    past."kind" NOT IN ('noisy', 'broken', 'lost-block', 'crash-block', 'slow', 'no-reason', 'logger-decides', 'context-cut',
        'silent', 'stop-loop', 'workaround', 'probation', 'failing', 'too-strict', 'too-loose', 'silent-bypass', 'mostly-bypassed',
        'pile-up', 'handoff-loop', 'coverage-gap', 'vanished', 'added-unwrapped', 'not-wrapped', 'runs-dropped', 'runs-rejected', 'runs-shed'),
    past."openedAt", past."closedAt", ''
FROM "FindingSpell" past
LEFT JOIN json_array_elements_text(past."repos"::json) AS named("value") ON true
LEFT JOIN "Repo" p ON p."name" = named."value"
ORDER BY past."id";
DROP TABLE "FindingSpell";
