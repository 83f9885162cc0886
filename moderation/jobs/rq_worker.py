import logging
import time
from typing import Any

from django_rq.workers import get_worker
from redis import RedisError
from rq import SimpleWorker
from rq.serializers import JSONSerializer

log = logging.getLogger(__name__)

SECONDS_BETWEEN_RECONNECTS = 3


class WarmWorker(SimpleWorker):
    """Does not fork, so models stay warm between jobs."""

    max_connection_wait_time = SECONDS_BETWEEN_RECONNECTS
    told_to_stop = False

    def request_stop(self, *signal: Any) -> None:
        WarmWorker.told_to_stop = True
        super().request_stop(*signal)


def serve_rq(queues: list[str]) -> None:
    """RQ rides out a lost connection only while it waits for a job. At other times it needs a new worker."""
    while not WarmWorker.told_to_stop:
        try:
            worker = get_worker(*queues, worker_class=f"{__name__}.WarmWorker", serializer=JSONSerializer)
            worker.work(logging_level="WARNING")
        except RedisError as error:
            log.warning("Redis cannot be reached: %s", error)
        if not WarmWorker.told_to_stop:
            time.sleep(SECONDS_BETWEEN_RECONNECTS)
