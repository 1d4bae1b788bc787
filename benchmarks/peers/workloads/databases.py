"""Copying a table from MariaDB, beside dlt's back ends."""

from benchmarks.mariadb import running_mariadb
from benchmarks.peers import orders, rivals
from benchmarks.peers.arena import OURS, THEIRS, Arena
from benchmarks.peers.orders import checksum_of, holds
from benchmarks.peers.race import Comparison, Entrant, Rival, cold, race
from benchmarks.rig import RERAIL, peak_megabytes, report

PRICE = "1.12345678901234567891"
TABLES = f"""
create table orders (
    id bigint primary key, customer_id bigint, status varchar(20), amount decimal(12, 2),
    ordered_at datetime, note varchar(200)
) character set utf8mb4;
load data infile '{{file}}' into table orders fields terminated by ',' ignore 1 lines;
create view tenfold as select orders.*, seq from seq_1_to_10 straight_join orders;
create table prices (price decimal(38, 20)); insert into prices values ({PRICE})
"""
# dlt's other two back ends, sqlalchemy and pandas, are slower than both.
BACKENDS = ("pyarrow", "connectorx")


async def mariadb(arena: Arena) -> Comparison:
    file = orders.write_base(arena)
    with running_mariadb(arena.root / "mariadb") as (url, execute):
        execute(TABLES.format(file=file))
        sources = "".join(
            f"  {table}: {{database: '{url}', table: {table}}}\n"
            for table in ("orders", "tenfold", "prices")
        )
        async with arena.up() as rig:
            await rig.define("shop", f"sources:\n{sources}")
            await orders.copy_plainly(arena, "orders", file)
            checksum = await arena.value(THEIRS, checksum_of("orders"))
            check = holds(arena, OURS, {checksum_of("shop.orders"): checksum})
            ours = Entrant(arena, [[RERAIL, "run", "orders"]], check)
            theirs = [_dlt(arena, url, backend, checksum) for backend in BACKENDS]
            seconds, *others = await race(ours, *theirs, rounds=2)

            arena.rerail("run", "prices")
            assert await _is_exact(arena, OURS, "shop")
            against = []
            for backend, took in zip(BACKENDS, others, strict=True):
                arena.call(rivals.dlt_table(arena, url, "prices", backend))
                if await _is_exact(arena, THEIRS, backend):
                    against.append(Rival(f"dlt, {backend}", took, 2))
                else:
                    against.append(Rival(f"dlt, {backend} (cuts decimals)", took))

            arena.rerail("run", "tenfold")
            assert await arena.value(OURS, "select count(*) from shop.tenfold") == 10 * orders.ROWS
            peak = peak_megabytes(arena.services[1])
        report("the worker's peak memory over 10M rows", peak, "MB", at_most=300)
        return Comparison("copy 1M rows from MariaDB", seconds, await cold(ours), against)


def _dlt(arena: Arena, url: str, backend: str, checksum: object) -> Entrant:
    columns = ", ".join(orders.NAMES).replace("ordered_at", "ordered_at::timestamp")
    check = holds(arena, THEIRS, {checksum_of(f"{backend}.orders", columns): checksum})
    return Entrant(arena, [rivals.dlt_table(arena, url, "orders", backend)], check, database=THEIRS)


async def _is_exact(arena: Arena, database: str, schema: str) -> bool:
    return await arena.value(database, f"select price = {PRICE} from {schema}.prices")
