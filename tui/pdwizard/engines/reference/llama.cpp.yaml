adaptive-decay: How slowly adaptive-p adjusts its target, from 0 to 0.99
adaptive-target: Probability that adaptive-p aims for; negative turns it off
alias: Name that clients use for the model
api-key: Keys that clients must present, with commas between
api-key-file: File of keys that clients must present
api-prefix: Path to put before every endpoint
backend-sampling: Sample on the compute backend (experimental)
batch-size: Most tokens submitted in one batch; see --ubatch-size
cache-idle-slots: Save and empty idle slots when a task arrives
cache-list: List the downloaded models
cache-prompt: Reuse the KV of an earlier prompt that begins the same
cache-ram: MiB of host memory for cached prompts; -1 is no limit, 0 is off
cache-reuse: Smallest run of cached tokens worth shifting into place for reuse
cache-type-k: Number format of keys in the KV cache
cache-type-v: Number format of values in the KV cache
chat-template: Chat template to use in place of the model's own
chat-template-file: File with a Jinja chat template to use in place of the model's own
chat-template-kwargs: Variables for the chat template, as JSON
check-tensors: Look for invalid values in the weights while loading
checkpoint-every-n-tokens: Prompt tokens between context checkpoints; -1 is off
completion-bash: Write a Bash completion script
cont-batching: Let new requests join a batch that is running
context-shift: Drop old tokens to go on when the context is full
control-vector: File of a control vector to steer the model with
control-vector-layer-range: First and last layer that control vectors act on
control-vector-scaled: A control vector's file, and its strength
cpu-mask: CPUs to run on, as a hexadecimal mask
cpu-mask-batch: CPUs for prompt processing, as a hexadecimal mask
cpu-moe: Leave all the experts in host memory
cpu-range: CPUs to run on, as FIRST-LAST
cpu-range-batch: CPUs for prompt processing, as FIRST-LAST
cpu-strict: 1 places threads strictly on their CPUs
cpu-strict-batch: 1 places prompt-processing threads strictly on their CPUs
ctx-checkpoints: Most context checkpoints kept for each slot
ctx-size: Tokens of context; 0 takes the model's own
defrag-thold: Fragmentation at which the KV cache is compacted
device: Devices to offload to, with commas between, or none
direct-io: Read the model past the page cache, where that is possible
docker-repo: Model to fetch from Docker Hub
draft: Tokens to draft; replaced by --spec-draft-n-max or --spec-ngram-mod-n-max
draft-min: Shortest draft; replaced by --spec-draft-n-min or --spec-ngram-mod-n-min
dry-allowed-length: Longest repetition that DRY leaves unpunished
dry-base: How steeply DRY's penalty grows with a repetition's length
dry-multiplier: Strength of the DRY repetition penalty; 0 is off
dry-penalty-last-n: Recent tokens that DRY looks at; -1 is the whole context
dry-sequence-breaker: Text that ends a repetition for DRY, in place of the usual ones
dynatemp-exp: Exponent of the dynamic temperature
dynatemp-range: How far the temperature may vary; 0 is off
embd-gemma-default: Serve EmbeddingGemma, downloading it if need be
embd-normalize: Norm that embeddings are scaled by; 2 is Euclidean, -1 is none
embedding: Serve embeddings only, from a model made for them
escape: Turn escapes such as \n into their characters
fim-qwen-1.5b-default: Serve Qwen 2.5 Coder 1.5B, downloading it if need be
fim-qwen-14b-spec: Serve Qwen 2.5 Coder 14B with a 0.5B draft, downloading them if need be
fim-qwen-30b-default: Serve Qwen 3 Coder 30B A3B, downloading it if need be
fim-qwen-3b-default: Serve Qwen 2.5 Coder 3B, downloading it if need be
fim-qwen-7b-default: Serve Qwen 2.5 Coder 7B, downloading it if need be
fim-qwen-7b-spec: Serve Qwen 2.5 Coder 7B with a 0.5B draft, downloading them if need be
fit: Choose the settings left unset so that the model fits the devices
fit-ctx: Smallest context that --fit may choose
fit-target: MiB that --fit leaves free on each device
flash-attn: Use Flash Attention
frequency-penalty: Penalty that grows with each use of a token; 0 is off
gpt-oss-120b-default: Serve gpt-oss-120b, downloading it if need be
gpt-oss-20b-default: Serve gpt-oss-20b, downloading it if need be
grammar: Grammar that all output must follow
grammar-file: File with a grammar that all output must follow
help: List the flags, then exit
hf-file: Which file to take from the Hugging Face repository
hf-file-v: Which file to take from the vocoder's repository
hf-repo: Model to fetch from Hugging Face, as USER/MODEL or USER/MODEL:QUANT
hf-repo-v: Vocoder to fetch from Hugging Face
hf-token: Hugging Face token; unset, HF_TOKEN is read
host: Address to listen on, or a Unix socket ending in .sock
ignore-eos: Go on generating past the end-of-text token
image-max-tokens: Most tokens for one image, in models of variable resolution
image-min-tokens: Fewest tokens for one image, in models of variable resolution
jinja: Render chats with the Jinja template engine
json-schema: JSON schema that all output must follow
json-schema-file: File with a JSON schema that all output must follow
keep: Opening tokens of the prompt that survive a context shift
kv-offload: Put the KV cache on the card
kv-unified: Have all sequences share one KV buffer
license: Show the licences of the program and its parts
list-devices: List the devices, then exit
log-colors: Colour the log
log-disable: Log nothing
log-file: File to write the log to
log-prefix: Begin log lines with a prefix
log-timestamps: Put the time on log lines
logit-bias: Make a token likelier or rarer, as ID+BIAS or ID-BIAS
lookup-cache-dynamic: N-gram cache file for lookup decoding, which learns as it runs
lookup-cache-static: N-gram cache file for lookup decoding, which is only read
lora: File of a LoRA adapter to apply
lora-init-without-apply: Load adapters idle, to be turned on at /lora-adapters
lora-scaled: A LoRA adapter's file, and its strength
main-gpu: Card for the whole model, or for KV and working data when split by row
media-path: Folder that requests may read media from, by file:// URL
metrics: Serve Prometheus metrics
min-p: Drop tokens below this share of the likeliest one's probability; 0 is off
mirostat: Version of Mirostat sampling, 1 or 2; 0 is off
mirostat-ent: Entropy that Mirostat aims for (tau)
mirostat-lr: How fast Mirostat adapts (eta)
mlock: Lock the model in memory, so that it is never swapped out
mmap: Map the model's file rather than read it in
mmproj: File of the projector that lets the model take media
mmproj-auto: Use a projector if one comes with the model
mmproj-offload: Put the projector on the card
mmproj-url: URL to fetch the projector from
model: The model's GGUF file
model-url: URL to fetch the model from
model-vocoder: File of the vocoder, for producing audio
models-autoload: As a router, load models without being told to
models-dir: As a router, the folder of models to offer
models-max: As a router, the most models loaded at once; 0 is no limit
models-preset: As a router, the INI file of settings for each model
n-cpu-moe: Leave the experts of this many first layers in host memory
n-gpu-layers: Layers to put on the card, as a number, auto or all
no-host: Skip the host buffer, so that extra buffer types can be used
numa: How threads are placed on NUMA nodes, by distribute, isolate or numactl
offline: Use only what is already downloaded
op-offload: Let the card do operations on tensors that lie in host memory
override-kv: Change the model's metadata, as KEY=TYPE:VALUE
override-tensor: Where matching tensors are kept, as PATTERN=BUFFER
parallel: Slots, each of which serves one request at a time
path: Folder of static files to serve
perf: Keep libllama's own timings
poll: How hard idle threads poll for work, from 0 to 100
poll-batch: Whether prompt-processing threads poll for work; unset, as --poll
pooling: How token embeddings are combined; unset, the model decides
port: Port to listen on
predict: Most tokens in an answer; -1 is no limit
prefill-assistant: Continue a chat's last message if it is the assistant's
presence-penalty: Flat penalty on any token already used; 0 is off
prio: Scheduling priority, from 0 (normal) to 3 (real time)
prio-batch: Scheduling priority of prompt-processing threads, from 0 to 3
props: Let clients change global settings at /props
reasoning: Whether the model thinks before answering; auto goes by the template
reasoning-budget: Most tokens of thinking; -1 is no limit
reasoning-budget-message: Text that closes the thinking when its budget is spent
reasoning-format: Where thinking goes in an answer, in content or in reasoning_content
repack: Rearrange the weights as they load
repeat-last-n: Recent tokens that the penalties look at; -1 is the whole context
repeat-penalty: Penalty on repeated tokens; 1 is off
rerank: Serve the reranking endpoint
reuse-port: Let other sockets listen on the same port
reverse-prompt: Text at which generation stops
rope-freq-base: RoPE's base frequency; unset, the model's own
rope-freq-scale: Factor on RoPE's frequencies; 0.5 doubles the context
rope-scale: Factor by which RoPE stretches the context
rope-scaling: Method by which RoPE stretches the context
sampler-seq: Order of the samplers, one letter for each
samplers: Order of the samplers, by name, with semicolons between
seed: Seed for random numbers; -1 picks one
skip-chat-parsing: Return all output as content, thinking and tool calls included
sleep-idle-seconds: Idle seconds before the server sleeps; -1 is never
slot-prompt-similarity: How closely a prompt must match a slot's last one to be sent there; 0 is off
slot-save-path: Folder where slots can save their KV
slots: Serve the endpoint that shows the slots
spec-default: Speculate with the stock settings
spec-draft-cpu-mask: CPUs for the draft model, as a hexadecimal mask
spec-draft-cpu-mask-batch: CPUs for the draft's prompt processing, as a hexadecimal mask
spec-draft-cpu-moe: Leave all the draft model's experts in host memory
spec-draft-cpu-range: CPUs for the draft model, as FIRST-LAST
spec-draft-cpu-strict: 1 places the draft's threads strictly on their CPUs
spec-draft-cpu-strict-batch: 1 places the draft's prompt-processing threads strictly on their CPUs
spec-draft-device: Devices to offload the draft model to, or none
spec-draft-hf: Draft model to fetch from Hugging Face
spec-draft-model: File of the draft model for speculative decoding
spec-draft-n-cpu-moe: Leave the experts of this many first draft layers in host memory
spec-draft-n-max: Most tokens to draft at once
spec-draft-n-min: Fewest tokens that make a draft worth using
spec-draft-ngl: Layers of the draft model to put on the card
spec-draft-override-tensor: Where the draft's matching tensors are kept, as PATTERN=BUFFER
spec-draft-p-min: Probability that a drafted token must reach
spec-draft-p-split: Probability at which a draft branches
spec-draft-poll: Whether the draft's threads poll for work
spec-draft-poll-batch: Whether the draft's prompt-processing threads poll for work
spec-draft-prio: Scheduling priority of the draft's threads, from 0 to 3
spec-draft-prio-batch: Scheduling priority of the draft's prompt-processing threads, from 0 to 3
spec-draft-threads: CPU threads for drafting; unset, as --threads
spec-draft-threads-batch: CPU threads for the draft's prompt processing
spec-draft-type-k: Number format of keys in the draft's KV cache
spec-draft-type-v: Number format of values in the draft's KV cache
spec-ngram-map-k-min-hits: Matches that ngram-map-k needs before it drafts
spec-ngram-map-k-size-m: Tokens that ngram-map-k drafts
spec-ngram-map-k-size-n: Tokens that ngram-map-k looks up
spec-ngram-map-k4v-min-hits: Matches that ngram-map-k4v needs before it drafts
spec-ngram-map-k4v-size-m: Tokens that ngram-map-k4v drafts
spec-ngram-map-k4v-size-n: Tokens that ngram-map-k4v looks up
spec-ngram-min-hits: Replaced by each method's own flag, such as --spec-ngram-simple-min-hits
spec-ngram-mod-n-match: Tokens that ngram-mod looks up
spec-ngram-mod-n-max: Most tokens that ngram-mod drafts
spec-ngram-mod-n-min: Fewest tokens that ngram-mod drafts
spec-ngram-simple-min-hits: Matches that ngram-simple needs before it drafts
spec-ngram-simple-size-m: Tokens that ngram-simple drafts
spec-ngram-simple-size-n: Tokens that ngram-simple looks up
spec-ngram-size-m: Replaced by each method's own flag, such as --spec-ngram-simple-size-m
spec-ngram-size-n: Replaced by each method's own flag, such as --spec-ngram-simple-size-n
spec-type: Methods of speculative decoding, with commas between
special: Show special tokens in the output
split-mode: How the model is divided among cards, such as by layer or by row
spm-infill: Order fill-in prompts as suffix, prefix, middle, which some models need
ssl-cert-file: The server's TLS certificate, as PEM
ssl-key-file: The server's TLS private key, as PEM
swa-full: Give sliding-window layers a cache for the whole context
tags: Labels for the model, with commas between; for information only
temp: Sampling temperature; higher is more random
tensor-split: Each card's share of the model, such as 3,1
threads: CPU threads for generating
threads-batch: CPU threads for prompt processing; unset, as --threads
threads-http: Threads that handle HTTP
timeout: Seconds that a read from or write to a client may take
tools: Built-in tools to give agents, or all; unsafe among untrusted clients
top-k: Sample among this many likeliest tokens; 0 is off
top-nsigma: Sample within this many standard deviations of the top logit; -1 is off
top-p: Sample among the likeliest tokens that add up to this; 1 is off
tts-use-guide-tokens: Guide speech synthesis so that it misses fewer words
typical: Probability mass kept by locally typical sampling; 1 is off
ubatch-size: Most tokens computed at once; more is faster and takes more memory
ui: Serve the web interface
ui-config: Default settings of the web interface, as JSON
ui-config-file: JSON file with default settings of the web interface
ui-mcp-proxy: Relay the web interface's MCP calls; unsafe among untrusted clients
verbose: Log everything
verbosity: How much to log; higher is more
version: Show the version, then exit
vision-gemma-12b-default: Serve Gemma 3 12B QAT, downloading it if need be
vision-gemma-4b-default: Serve Gemma 3 4B QAT, downloading it if need be
warmup: Make an empty run at start
webui: Former name of --ui
webui-config: Former name of --ui-config
webui-config-file: Former name of --ui-config-file
webui-mcp-proxy: Former name of --ui-mcp-proxy
xtc-probability: Chance that XTC drops the top tokens at a step; 0 is off
xtc-threshold: Probability above which XTC may drop a token; 1 is off
yarn-attn-factor: YaRN's scale on the size of attention
yarn-beta-fast: YaRN's lower correction dimension
yarn-beta-slow: YaRN's upper correction dimension
yarn-ext-factor: How much YaRN extrapolates; 0 only interpolates
yarn-orig-ctx: Context that the model was trained on, for YaRN; 0 reads it from the model
