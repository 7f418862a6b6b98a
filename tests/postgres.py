"""A PostgreSQL server of the tests' own, on loopback."""

import glob
import os
import shutil
import subprocess
import tempfile
import uuid

import psycopg

from tests.servers import free_port


class Postgres:
    def __enter__(self):
        debian = sorted(glob.glob("/usr/lib/postgresql/*/bin/pg_ctl"))
        self.pg_ctl = debian[-1] if debian else shutil.which("pg_ctl")
        assert self.pg_ctl, "These tests need PostgreSQL's server programs (pg_ctl) installed."
        self.folder, self.port = tempfile.mkdtemp(), free_port()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self.control(
            "init", "-o", "--auth=trust --username=postgres --encoding=UTF8 --locale=C --no-sync"
        )
        self.start()
        return self

    def control(self, *arguments):
        command = [self.pg_ctl, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        self.control(
            "start",
            "-l",
            f"{self.folder}/log",
            "-o",
            f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off",
        )

    def stop(self):
        self.control("stop", "--mode=immediate")

    def new_database(self):
        name, server = f"test_{uuid.uuid4().hex}", f"postgres://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)
