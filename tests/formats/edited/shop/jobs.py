def stamp(ctx):
    rows = (row for batch in ctx.inputs["events"] for row in batch.to_pylist())
    return {"stamps": [{"id": row["id"], "open": int(ctx.params["open"])} for row in rows]}
