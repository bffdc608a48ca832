"""Prints aider's map of a folder. Tokens are counted as characters / 4, which spares aider loading a model's client."""

import sys
from pathlib import Path

from aider.io import InputOutput
from aider.repomap import RepoMap


class Model:
    def token_count(self, text):
        return len(text) / 4


root = Path(sys.argv[1])
files = [str(path) for path in root.rglob("*.js")]
io = InputOutput(pretty=False, fancy_input=False)
print(RepoMap(map_tokens=1500, root=str(root), main_model=Model(), io=io).get_repo_map([], files))
