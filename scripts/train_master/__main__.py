"""python -m scripts.train_master: writes both files of weights, using one core for each."""

import argparse
import os
import platform
from hashlib import sha256
from multiprocessing import Pool
from pathlib import Path

# One sum that rounds another way leads to other weights. So each library is held to one thread
# and to the same instructions, whatever else the processor offers, and nothing uses `fastmath`.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
if platform.machine() == "x86_64":
    os.environ.update(
        OPENBLAS_CORETYPE="Haswell",
        NUMBA_CPU_NAME="haswell",
        NUMBA_CPU_FEATURES="",
        NPY_ENABLE_CPU_FEATURES="SSE SSE2 SSE3 SSSE3 SSE41 POPCNT SSE42 AVX F16C FMA3 AVX2",
    )

from haggis_core.haggis.bots import master
from scripts.train_master.packing import packed
from scripts.train_master.self_play import ROUNDS, Learner

PASSES = {2: 7500, 3: 4200}  # of ROUNDS rounds each, by the number of players
RATE = 0.0025


def train(players: int, seed: int, share: float, folder: Path) -> None:
    learner, passes = Learner(players, seed), round(share * PASSES[players])
    for done in range(1, passes + 1):
        rate = RATE * min(done / 10, 1, 0.005 + (1 - done / passes) / 0.85)
        policy, critic, reader = learner.learn(learner.play(), rate)
        if done % 200 == 0 or done == passes:
            networks = {name: getattr(learner, name) for name in ("policy", "critic", "reader")}
            layers = {name: (each.weights, each.biases) for name, each in networks.items()}
            (folder / f"weights-{players}.bin").write_bytes(data := packed(layers))
            errors = f"policy {policy:.2f}, critic {critic:.3f}, reader {reader:.2f}"
            digest = sha256(data).hexdigest()[:8]
            print(f"{players} players, {done * ROUNDS:,} rounds: {errors}; {digest}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1.0, help="of the full run, for a trial")
    parser.add_argument("--out", type=Path, default=Path(master.__file__).parent)
    asked = parser.parse_args()
    with Pool(len(PASSES)) as pool:
        pool.starmap(train, [(players, asked.seed, asked.share, asked.out) for players in PASSES])
