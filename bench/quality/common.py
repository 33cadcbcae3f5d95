"""What the quality runs share: their flags, their files, and running Tagsmith."""

import argparse
import json
import multiprocessing
import statistics
import subprocess
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

SMALL_MODELS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "zh": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}


def parse_options(description: str, models: dict[str, str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sets", type=Path, help="the folder that prepare.py wrote")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--jobs", type=int, default=1, help="runs at a time")
    for language, model in models.items():
        parser.add_argument(f"--{language}", default=model, help="a hub id or a folder")
    return parser.parse_args()


def read_documents(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_documents(path: Path, documents: list[dict]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(document, ensure_ascii=False) + "\n" for document in documents)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def tagsmith(*words: object, **flags: object) -> str:
    command = ["tagsmith", *map(str, words)]
    for name, value in flags.items():
        command += [f"--{name.replace('_', '-')}", str(value)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)}\n{done.stderr[-1000:]}")
    return done.stdout


def run_all(job: Callable, tasks: list[tuple], jobs: int) -> dict[tuple, dict]:
    """Prints each result as it comes, so that a long run that is cut short still gives some."""
    results = {}
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        futures = {pool.submit(job, task): task for task in tasks}
        for future in as_completed(futures):
            results[futures[future]] = future.exception() or future.result()
            print(json.dumps([futures[future], results[futures[future]]], default=repr), flush=True)
    return results


def mean_and_spread(rates: list[float]) -> str:
    return f"{100 * statistics.mean(rates):.1f} ± {100 * statistics.stdev(rates):.1f}"
