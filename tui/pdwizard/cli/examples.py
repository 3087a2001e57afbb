"""What each command's `--help` ends with. A line fits 80 columns."""

WIZARD = ("pdwizard", "pdwizard demo --lang zh", "pdwizard up --help")

BY_COMMAND = {
    "demo": ("pdwizard demo", "pdwizard demo --plain"),
    "presets": ("pdwizard presets", "pdwizard presets --json"),
    "plan": (
        "pdwizard plan minimax-m3-mtt-1p1d --hosts node1,node2 --save minimax.yaml",
        "pdwizard plan minimax --save now.yaml",
        "pdwizard plan minimax.yaml --set decode.max-running-requests=64 --scripts",
    ),
    "import": (
        "pdwizard import start.sh -o mine.yaml",
        "pdwizard import prefill.sh decode.sh router.sh hostfile -o mine.yaml",
    ),
    "suggest": ("pdwizard suggest /data/models/mine --hosts node1 -o mine.yaml",),
    "schema": ("pdwizard schema deployment > deployment.schema.json",),
    "export": (
        "pdwizard export minimax-m3-mtt-1p1d --hosts node1,node2 -o minimax/",
        "pdwizard export minimax --format systemd -o units/",
        "pdwizard export minimax --format prometheus -o monitoring/",
    ),
    "scan": ("pdwizard scan --hosts node1,node2 --container sglang-service", "pdwizard scan --from npu-smi.txt"),
    "fleet": ("pdwizard fleet", "pdwizard fleet --hosts 'node[1-64]' --json"),
    "check": (
        "pdwizard check minimax-m3-mtt-1p1d --hosts node1,node2",
        "pdwizard check minimax.yaml --fix",
        "pdwizard check minimax.yaml --fabric",
        "pdwizard check minimax --ignore fit",
        "pdwizard check --from minimax.tar.gz",
    ),
    "stage": (
        "pdwizard stage minimax.yaml",
        "pdwizard stage minimax.yaml --from node1:/data/models/MiniMax-M3",
        "pdwizard stage minimax.yaml --from node1:/data/engine.tar --image engine:1",
        "pdwizard stage glm.yaml --from modelscope:Eco-Tech/GLM-5-w4a8",
    ),
    "up": (
        "pdwizard up minimax-m3-mtt-1p1d --hosts node1,node2 --name minimax",
        "pdwizard up minimax --set decode.max-running-requests=64 --yes",
        "pdwizard up minimax --finish",
        "pdwizard up minimax --hosts node1,spare --give-up node2",
        "pdwizard up gguf-llama-cpp --model-path ~/models/model.gguf",
    ),
    "status": (
        "pdwizard status",
        "pdwizard status minimax --json",
        "pdwizard status minimax --quick",
        "pdwizard status --hosts node1,node2",
    ),
    "history": ("pdwizard history minimax", "pdwizard history minimax --json"),
    "logs": ("pdwizard logs minimax", "pdwizard logs minimax --crashes", "pdwizard logs prefill.log decode.log"),
    "down": ("pdwizard down minimax", "pdwizard down minimax --give-up node2"),
    "restart": ("pdwizard restart minimax --role decode", "pdwizard restart minimax --instance decode-1"),
    "rollback": ("pdwizard rollback minimax", "pdwizard rollback minimax --to 2"),
    "scale": ("pdwizard scale minimax prefill=2 decode=2 --hosts node3,node4", "pdwizard scale minimax decode=1"),
    "drain": ("pdwizard drain minimax node3", "pdwizard drain minimax node2 --to spare --force"),
    "watch": (
        "pdwizard watch minimax",
        "pdwizard watch minimax --heal --notify ~/bin/tell-chat",
        "pdwizard watch minimax --heal --unit minimax-watch.service",
    ),
    "prune": ("pdwizard prune --dry-run", "pdwizard prune minimax --yes", "pdwizard prune --keep-history"),
    "chat": (
        "pdwizard chat minimax",
        'pdwizard chat minimax "Why is the sky blue?" --max-tokens 200 --json',
        'pdwizard chat qwen-vl "What does this show?" --image chart.png',
    ),
    "verify": (
        "pdwizard verify minimax -o report.html",
        "pdwizard verify minimax --questions ours.jsonl --only own-questions",
        "pdwizard verify minimax --show last -o report-zh.html --lang zh",
    ),
    "bench": (
        "pdwizard bench minimax --requests 128 --concurrency 16",
        "pdwizard bench minimax --rate 4 --input-tokens 2000:800 --ttft-ms 2000",
        "pdwizard bench minimax --sweep --ttft-ms 2000 --tpot-ms 50 --for-hosts 8",
        "pdwizard bench minimax --compare 1 last",
    ),
    "bundle": ("pdwizard bundle minimax -o minimax.tar.gz", "pdwizard bundle minimax-m3-mtt-1p1d --hosts node1,node2"),
    "diagnose": ("pdwizard diagnose minimax", "pdwizard diagnose decode.log"),
    "flags": ("pdwizard flags sglang mem-fraction", "pdwizard flags vllm --max-model-len"),
    "completion": (
        'eval "$(pdwizard completion bash)"    # ~/.bashrc',
        'eval "$(pdwizard completion zsh)"     # ~/.zshrc',
        "pdwizard completion fish | source     # ~/.config/fish/config.fish",
    ),
}
