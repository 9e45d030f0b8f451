#!/usr/bin/env python3
"""Flies the ball in a circle on a running pongoverlay, and counts the laps as the score."""

import argparse
import json
import math
import os
import sys
import time

try:
    import websocket
except ImportError:
    sys.exit("This needs websocket-client. On Debian and Ubuntu: sudo apt install python3-websocket")

PUSHES_A_SECOND = 30
LAP_SECONDS = 2.0
RADIUS = 0.3

Params = dict[str, float | str]


def game_at(seconds: float) -> Params:
    """With the velocity, the overlay can carry the ball on between pushes."""
    rate = math.tau / LAP_SECONDS
    x, y = RADIUS * math.cos(rate * seconds), RADIUS * math.sin(rate * seconds)
    return {
        "mode": "manual",
        "manual_ball_x": 0.5 + x,
        "manual_ball_y": 0.5 + y,
        "manual_vel_x": -rate * y,
        "manual_vel_y": rate * x,
        "manual_paddle_l_y": 0.5 + y,
        "manual_paddle_r_y": 0.5 + y,
        "score_left": seconds // LAP_SECONDS,
    }


def push(overlay: websocket.WebSocket, params: Params) -> None:
    """Waits for the ack, which follows any errors."""
    update = {"type": "pong_shader_partial_update", "t": time.monotonic(), "params": params}
    overlay.send(json.dumps(update | {"id": 1}))
    while (answer := json.loads(overlay.recv()))["type"] != "ack":
        if answer["type"] == "error":
            print(answer["reason"], file=sys.stderr)


def play(overlay: websocket.WebSocket, laps: int) -> None:
    start = time.monotonic()
    while (seconds := time.monotonic() - start) < laps * LAP_SECONDS:
        push(overlay, game_at(seconds))
        time.sleep(1 / PUSHES_A_SECOND)
    push(overlay, {"mode": "auto", "score_left": 0})


def connect(url: str) -> websocket.WebSocket:
    token = os.environ.get("PONG_TOKEN")
    header = [f"Authorization: Bearer {token}"] if token else []
    return websocket.create_connection(url, timeout=10, header=header, suppress_origin=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?", default="ws://127.0.0.1:8765")
    parser.add_argument("--laps", type=int, default=5)
    options = parser.parse_args()
    try:
        overlay = connect(options.url)
        play(overlay, options.laps)
        overlay.close()
    except (OSError, ValueError, websocket.WebSocketException) as error:
        sys.exit(f"{options.url}: {error}")


if __name__ == "__main__":
    main()
