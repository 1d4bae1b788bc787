"""A dlt resource that gives pages of issues, as an API would but with no network to wait for.

Rerail loads it as a source. As a program, in dlt's environment, it loads it with dlt's pipeline.
"""

import sys
from collections.abc import Iterator

import dlt

ROWS, PAGE = 100_000, 100


@dlt.resource(primary_key="id")
def issues(version=dlt.sources.incremental("version")) -> Iterator[list[dict]]:  # noqa: B008
    for start in range(0, ROWS, PAGE):
        yield [
            {
                "id": n,
                "version": n,
                "title": f"Issue {n}",
                "is_open": n % 3 == 0,
                "updated_at": f"2027-01-{n % 28 + 1:02}T03:04:{n % 60:02}Z",
            }
            for n in range(start, start + PAGE)
        ]


if __name__ == "__main__":
    # It insists on a host and a password. The server asks for none, and the socket comes later.
    destination = dlt.destinations.postgres(sys.argv[1].replace("@/", ":none@localhost/"))
    pipeline = dlt.pipeline("api", "dlt", destination=destination, dataset_name="shop")
    pipeline.run(issues, write_disposition="replace", loader_file_format="csv")
