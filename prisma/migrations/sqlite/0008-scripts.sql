-- CreateTable
CREATE TABLE "Script" (
    "version" TEXT NOT NULL,
    "repoId" INTEGER NOT NULL,
    "text" TEXT NOT NULL,

    PRIMARY KEY ("version", "repoId")
) WITHOUT ROWID;
