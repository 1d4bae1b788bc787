"""Whatever the OpenAPI description allows, and much that it does not, gets a proper answer."""

import asyncio
import json
from urllib.parse import quote

import httpx
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema

# Random names would almost never get past the first check.
KNOWN = st.sampled_from([1, 2, "orders", "shop.alerts", "daily", "close", "mine", "+report", "*"])
ODD = st.sampled_from(["", "\0", "\ud800", "${X}", 2**63, -1, 1e-9, [], {}, None, "0001-01-01"])
SOUND_BODIES = {
    "submit": {"action": "run", "target": "orders"},
    "preview_rollback": {"action": "rollback", "target": "orders"},
    "save_track": {"roots": ["orders"]},
}


def requests_to(path, operation, components):
    def allowed_by(schema):
        return from_schema({**schema, "components": components})

    def parameters(place):
        return {
            it["name"]: KNOWN | allowed_by(it["schema"])
            for it in operation.get("parameters", ())
            if it["in"] == place
        }

    def url(values):
        return path.format_map({key: quote(str(it), safe="") for key, it in values.items()})

    body = st.none()
    if schema := operation.get("requestBody", {}).get("content", {}).get("application/json"):
        reference = schema["schema"].get("anyOf", [schema["schema"]])[0]["$ref"]
        fields = components["schemas"][reference.rpartition("/")[2]]["properties"]
        one_field = st.one_of(
            st.fixed_dictionaries({key: KNOWN | ODD | allowed_by(it)}) for key, it in fields.items()
        )
        sound = SOUND_BODIES.get(operation["operationId"], {})
        body = allowed_by(schema["schema"]) | one_field.map(sound.__or__)
    return st.fixed_dictionaries(
        {
            "url": st.fixed_dictionaries(parameters("path")).map(url),
            "params": st.fixed_dictionaries({}, optional=parameters("query")),
            "content": body.map(json.dumps),
        }
    )


def send_generated(http, method, requests, examples):
    @settings(
        max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(requests)
    def send(request):
        response = http.request(method, **request)
        assert response.status_code < 500, response.text

    send()


@pytest.mark.slow
async def test_generated_requests_meet_no_server_error(api, shop):
    await shop.run("close")
    description = (await api.get("/api/openapi.json")).json()
    assert len(description["paths"]) > 20
    assert all(path.startswith("/api/") for path in description["paths"])

    headers = {**api.headers, "content-type": "application/json"}
    with httpx.Client(base_url=api.base_url, headers=headers, trust_env=False) as http:
        for path, operations in description["paths"].items():
            for method, operation in operations.items():
                requests = requests_to(path, operation, description["components"])
                examples = 50 if "requestBody" in operation else 10
                await asyncio.to_thread(send_generated, http, method, requests, examples)
