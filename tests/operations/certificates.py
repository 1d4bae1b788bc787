"""Certificates for servers on the loopback address."""

import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Certificate:
    file: Path
    key: Path


def authority(folder):
    usage = "keyUsage=critical,keyCertSign,cRLSign"  # Python 3.13 trusts no authority without it
    return _request(folder / "authority", "-subj", "/CN=Test authority", "-addext", usage)


def issue(authority, name, names="IP:127.0.0.1"):
    """A certificate for the server at `names`, or for the role `name`, beside its authority's."""
    return _request(
        authority.file.with_name(name),
        *("-subj", f"/CN={name}", "-CA", authority.file, "-CAkey", authority.key),
        *("-addext", f"subjectAltName={names}", "-addext", "basicConstraints=CA:FALSE"),
    )


def _request(stem, *options):
    made = Certificate(stem.with_suffix(".crt"), stem.with_suffix(".key"))
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", made.key]
    subprocess.run(
        ["openssl", "req", "-x509", *key, "-out", made.file, *options],
        check=True,
        capture_output=True,
    )
    return made
