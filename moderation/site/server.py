"""The web server: gunicorn with threads that share one copy of the models."""

import logging
import re
import threading
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse
from gunicorn.app.base import BaseApplication
from gunicorn.workers.gthread import ThreadWorker

from moderation.api.direct import warm_up
from moderation.api.load import THREADS, TimedThreads
from moderation.site.uploads import MAX_REQUEST_BYTES, is_chunked


class Application(WSGIHandler):
    def __call__(self, environ: Any, start_response: Any) -> Any:
        # Django reads no body without a length, and Node's and .NET's clients often send none.
        if is_chunked(environ) and environ.get("CONTENT_TYPE", "").lower().startswith("multipart/form-data"):
            environ["CONTENT_LENGTH"] = str(MAX_REQUEST_BYTES)
        elif is_chunked(environ):
            body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
            environ |= {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
        return super().__call__(environ, start_response)


class Worker(ThreadWorker):
    def get_thread_pool(self) -> TimedThreads:
        return TimedThreads(self.cfg.threads)


def without_query(record: logging.LogRecord) -> bool:
    """gunicorn quotes the address of a request that failed, and Perspective's clients put their key there."""
    record.msg, record.args = re.sub(r"\?\S*", "", record.getMessage()), ()
    return True


class Server(BaseApplication):
    def __init__(self, bind: str, processes: int) -> None:
        self.options = {
            "bind": bind,
            "workers": processes,
            "worker_class": Worker,
            "threads": THREADS,
            "timeout": 120,
            "graceful_timeout": 2,
            # Warnings quote malformed requests, with whatever key or text they hold.
            "loglevel": "error",
            "control_socket_disable": True,
        }
        logging.getLogger("gunicorn.error").addFilter(without_query)
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        application = Application()
        # Imports the views, which must not race with the imports of the thread below.
        reverse("health")
        threading.Thread(target=warm_up, daemon=True).start()
        return application
