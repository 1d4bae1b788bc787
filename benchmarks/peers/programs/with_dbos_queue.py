"""Queues jobs that each insert a row, runs them, and prints how long that took once DBOS was up."""

import sys
import threading
import time

import psycopg
from dbos import DBOS

POLL_SECONDS, THREADS = 0.01, 4  # by default it polls once a second

url, jobs, tables = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
thread = threading.local()
DBOS(
    config={
        "name": "bench",
        "system_database_url": url,
        "enable_otlp": False,
        "log_level": "WARNING",
    }
)


@DBOS.step()
def insert(n: int) -> None:
    if not hasattr(thread, "connection"):
        thread.connection = psycopg.connect(url, autocommit=True)
    thread.connection.execute(f"insert into plant.log{n % tables} values (%s)", [n])


@DBOS.workflow()
def job(n: int) -> None:
    insert(n)


DBOS.launch()
DBOS.register_queue("jobs", worker_concurrency=THREADS, polling_interval_sec=POLL_SECONDS)
started = time.perf_counter()
for n in range(jobs):
    DBOS.enqueue_workflow("jobs", job, n)
while DBOS.list_queued_workflows(limit=1, load_input=False):
    time.sleep(0.05)
print(time.perf_counter() - started)
DBOS.destroy()
