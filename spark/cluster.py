"""A standalone cluster of one master and two workers on 127.0.0.1, for tests and benchmarks."""

from __future__ import annotations

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession

HOST = "127.0.0.1"
SPARK_HOME = Path(pyspark.__file__).parent
# For processes that live a minute on two cores.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


@dataclass
class Cluster:
    settings: dict[str, str]
    workers: list[subprocess.Popen[bytes]]

    def session(self) -> SparkSession:
        return SparkSession.builder.config(map=dict(self.settings)).getOrCreate()

    def submit_command(self) -> list[str]:
        settings = [word for item in self.settings.items() for word in ("--conf", "=".join(item))]
        return [str(SPARK_HOME / "bin" / "spark-submit"), *settings]


def kill(daemon: subprocess.Popen[bytes]) -> None:
    """End a daemon with its executors. Their Python workers end when they do."""
    if daemon.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(daemon.pid, signal.SIGKILL)
        daemon.wait()


@contextmanager
def start(folder: Path, java_options: str = "") -> Iterator[Cluster]:
    """Run a cluster, with its files in folder. java_options are for drivers and executors."""
    os.environ.update(
        SPARK_HOME=str(SPARK_HOME),
        SPARK_LOCAL_IP=HOST,
        SPARK_LOCAL_HOSTNAME=HOST,
        SPARK_LOCAL_DIRS=str(folder),
        SPARK_DAEMON_JAVA_OPTS=f"{QUICK_JVM} -Dspark.master.rest.enabled=false",
        PYSPARK_PYTHON=sys.executable,
    )
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    master = f"spark://{HOST}:{port}"
    with ExitStack() as cleanup:
        # A timeout's SIGTERM must run the cleanup, as Ctrl-C does.
        cleanup.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))

        def launch(log: str, role: str, *arguments: str) -> subprocess.Popen[bytes]:
            command = [str(SPARK_HOME / "bin" / "spark-class"), f"org.apache.spark.deploy.{role}"]
            command += ["--host", HOST, "--webui-port", "0", *arguments]
            with (folder / log).open("wb") as output:
                daemon = subprocess.Popen(command, stdout=output, stderr=output, process_group=0)
            cleanup.callback(kill, daemon)
            return daemon

        leader = launch("master.log", "master.Master", "--port", str(port))
        _await_line(leader, folder / "master.log", "I have been elected leader", 1)
        resources = ["--cores", "1", "--memory", "3g", "--work-dir"]
        workers = [
            launch(f"worker{i}.log", "worker.Worker", *resources, str(folder / f"worker{i}"), master) for i in range(2)
        ]
        _await_line(leader, folder / "master.log", "Registering worker", len(workers))
        settings = {
            "spark.master": master,
            "spark.driver.host": HOST,
            "spark.driver.bindAddress": HOST,
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.warehouse.dir": str(folder / "warehouse"),
            "spark.driver.extraJavaOptions": java_options,
            "spark.executor.extraJavaOptions": java_options,
            # No job starts until both workers can take part.
            "spark.cores.max": str(len(workers)),
            "spark.scheduler.minRegisteredResourcesRatio": "1",
        }
        yield Cluster(settings, workers)


def _await_line(master: subprocess.Popen[bytes], log: Path, text: str, times: int) -> None:
    deadline = time.monotonic() + 180
    while log.read_text().count(text) < times:
        if master.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"the cluster did not start:\n{log.read_text()}")
        time.sleep(0.1)
