from pathlib import Path


def book(ctx):
    print("booking")
    Path(f"out/{ctx.params['day']}.txt").write_text("booked")
    return {"file": f"out/{ctx.params['day']}.txt"}


def unbook(ctx):
    Path(ctx.result["file"]).unlink()
