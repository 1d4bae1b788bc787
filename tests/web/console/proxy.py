"""nginx on the loopback address, which adds TLS as the manual sets it up."""

import asyncio
import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager

from tests.manual.pages import ROOT, blocks
from tests.operations import certificates

MANUAL = ROOT / "docs/tokens.md"
AROUND_THE_SERVER = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    SERVER
}
"""


@asynccontextmanager
async def tls_proxy(upstream, folder):
    """Gives its address."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert nginx, "The console's tests need nginx."
    certificates.issue(certificates.authority(folder), "rerail")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    [server] = (it.text for it in blocks(MANUAL, language="nginx"))
    server = server.replace("443", f"127.0.0.1:{port}").replace("http://127.0.0.1:8420", upstream)
    (folder / "nginx.conf").write_text(AROUND_THE_SERVER.replace("SERVER", server))
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "nginx.pid").exists():  # it is written once the port is open
                assert process.poll() is None
                await asyncio.sleep(0.01)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.kill()
