"""Print the figures for `serve` in docs/results/speed.md. The clients share the server's cores."""

import argparse
import http.client
import json
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from workspace import PROGRAM


def ask_until(address, texts, end):
    """The seconds of each answered request, and the number that were not answered."""
    connection = http.client.HTTPConnection(address)
    seconds, lost = [], 0
    while (start := time.monotonic()) < end:
        text = texts[len(seconds) % len(texts)]
        try:
            body = json.dumps({"text": text})
            connection.request("POST", "/model/parse", body, {"Content-Type": "application/json"})
            lost += json.load(connection.getresponse()).get("text") != text
        except (OSError, http.client.HTTPException):
            lost += 1
            connection.close()
        seconds.append(time.monotonic() - start)
    return seconds, lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=5, help="for each of three rounds")
    arguments = parser.parse_args()
    sample = Path(__file__).resolve().parents[2] / "data/sample/sample.jsonl"
    texts = [json.loads(line)["text"] for line in sample.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        for command in (["fetch", "sample"], ["train", "sample"]):
            subprocess.run([PROGRAM, *command], cwd=folder, check=True, capture_output=True)
        command = [PROGRAM, "serve", "latest", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            address = server.stdout.readline().split("/")[2]
            for _ in range(3):
                end = time.monotonic() + arguments.seconds
                with ThreadPoolExecutor(arguments.clients) as pool:
                    jobs = [
                        pool.submit(ask_until, address, texts, end)
                        for _ in range(arguments.clients)
                    ]
                seconds = sorted(each for job in jobs for each in job.result()[0])
                pages = int(Path(f"/proc/{server.pid}/statm").read_text().split()[1])
                print(
                    f"{len(seconds) / arguments.seconds:.0f} a second,",
                    f"99% within {1000 * seconds[len(seconds) * 99 // 100]:.0f} ms,",
                    f"{sum(job.result()[1] for job in jobs)} lost, {pages * 4096 / 1e6:.0f} MB",
                )
            server.terminate()


if __name__ == "__main__":
    main()
