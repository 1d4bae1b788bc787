"""A paging API on the loopback interface, which a test edits and breaks."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

PAGE = 3
CUT_OFF = "cut off"


class Api:
    """`/issues?since=N&page=N` gives the issues whose `version` is N or more, by id."""

    def __init__(self):
        self.url = ""
        self.issues = {}
        self.faults = {}  # by page: its next answers, each a status, (status, body) or CUT_OFF
        self.pages = None  # JSON lists as text, to give instead of the issues
        self.requests = []  # the path and the query of each

    def put(self, id_, version, title="new"):
        self.issues[id_] = {"id": id_, "version": version, "title": title}

    @property
    def rows(self):
        return sorted(tuple(issue.values()) for issue in self.issues.values())

    @property
    def since(self):
        """What the last request asked for."""
        return int(self.requests[-1][1]["since"])

    def answer(self, path, query):
        self.requests.append((path, query))
        page, since = int(query.get("page", 1)), int(query.get("since", 0))
        if faults := self.faults.get(page):
            fault = faults.pop(0)
            return fault if isinstance(fault, tuple) else (fault, {"message": "no"})
        if self.pages is not None:
            return 200, f'{{"data": {[*self.pages, "[]"][page - 1]}}}'
        if path.endswith("/comments"):
            return 200, {"data": [{"id": int(path.split("/")[2]) * 10}] * (page == 1)}
        found = [it for _, it in sorted(self.issues.items()) if it["version"] >= since]
        return 200, {"data": found[(page - 1) * PAGE : page * PAGE]}


@contextmanager
def serving():
    api = Api()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            status, answer = api.answer(url.path, dict(parse_qsl(url.query)))
            body = (answer if isinstance(answer, str) else json.dumps(answer)).encode()
            self.send_response(200 if status == CUT_OFF else status)
            self.send_header("Content-Length", str(len(body) + (status == CUT_OFF)))
            self.end_headers()
            self.wfile.write(body)

        def do_POST(self):
            self.do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        api.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield api
        finally:
            server.shutdown()
