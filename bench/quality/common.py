"""What the quality runs share: their flags, their files, and running Tagsmith."""

import argparse
import json
import multiprocessing
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

SMALL_MODELS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "zh": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}


def parse_options(
    description: str, models: dict[str, str], many: bool = True
) -> argparse.Namespace:
    """`many` is for a script that shares its runs out with `run_all`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sets", type=Path, help="the folder that prepare.py wrote")
    parser.add_argument("--seeds", type=int, default=3)
    if many:
        parser.add_argument("--jobs", type=int, default=1, help="runs at a time")
        parser.add_argument("--only", default="", help="make only the runs that match this pattern")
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


def run_all(job: Callable, tasks: list[tuple], options: argparse.Namespace) -> dict[tuple, dict]:
    """Each result is kept in `results` beside the sets, so a run that is cut short carries on."""
    folder = options.sets / "results" / Path(sys.argv[0]).stem
    folder.mkdir(parents=True, exist_ok=True)
    files = {task: folder / f"{' '.join(map(str, task))}.json" for task in tasks}
    missing = [task for task in tasks if not files[task].exists()]
    wanted = [task for task in missing if re.search(options.only, files[task].stem)]
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        futures = {pool.submit(job, options, task): task for task in wanted}
        for future in as_completed(futures):
            file = files[futures[future]]
            if not future.exception():
                file.write_text(json.dumps(future.result()))
            print(f"{file.stem}: {future.exception() or future.result()}"[:1000], flush=True)
    if left := [file.stem for file in files.values() if not file.exists()]:
        sys.exit(f"{len(left)} of {len(tasks)} runs are left, such as {left[0]}.")
    return {task: json.loads(file.read_text()) for task, file in files.items()}


def mean_and_spread(rates: list[float]) -> str:
    spread = f" ± {100 * statistics.stdev(rates):.1f}" if len(rates) > 1 else ""
    return f"{100 * statistics.mean(rates):.1f}{spread}"
