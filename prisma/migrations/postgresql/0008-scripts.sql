-- CreateTable
CREATE TABLE "Script" (
    "version" TEXT NOT NULL,
    "repoId" INTEGER NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "Script_pkey" PRIMARY KEY ("version","repoId")
);
