import redis


async def test_tests_run_without_superuser_rights(session):
    [role] = await session.select("select * from pg_roles where rolname = current_user")
    assert (role["rolsuper"], role["rolcreatedb"], role["rolcreaterole"]) == (False, True, True)


def test_fresh_servers_share_nothing(fresh_servers):
    with fresh_servers() as one, fresh_servers() as other:
        assert one.database_url != other.database_url
        with redis.Redis.from_url(one.redis_url) as client:
            client.set("key", "value")
        with redis.Redis.from_url(other.redis_url) as client:
            assert client.keys() == []
