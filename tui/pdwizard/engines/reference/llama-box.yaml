alias: Name that clients use for the model
attention: Whether embedding attention is causal; unset, the model decides
batch-size: Most tokens submitted in one batch; see --ubatch-size
cache-reuse: Smallest run of cached tokens worth shifting into place for reuse
cache-type-k: Number format of keys in the KV cache
cache-type-v: Number format of values in the KV cache
chat-template: Built-in chat template to use in place of the model's own
chat-template-file: File with a Jinja chat template to use in place of the model's own
chat-template-kwargs: Variables for the chat template, as JSON
conn-idle: Seconds that a connection may sit idle
conn-keepalive: Seconds that a connection is kept alive
context-shift: Drop old tokens to go on when the context is full
control-vector: File of a control vector to steer the model with
control-vector-layer-range: First and last layer that control vectors act on
control-vector-scaled: A control vector's file, and its strength
cpu-mask: CPUs to run on, as a hexadecimal mask
cpu-mask-batch: CPUs for prompt processing, as a hexadecimal mask
cpu-moe: Leave all the experts in host memory
cpu-moe-draft: Leave all the draft model's experts in host memory
cpu-range: CPUs to run on, as FIRST-LAST
cpu-range-batch: CPUs for prompt processing, as FIRST-LAST
cpu-strict: 1 places threads strictly on their CPUs
cpu-strict-batch: 1 places prompt-processing threads strictly on their CPUs
ctx-size: Tokens of context; 0 takes the model's own
defrag-thold: Fragmentation at which the KV cache is compacted
device: Devices to offload to, with commas between, or none
device-draft: Devices to offload the draft model to, or none
draft-max: Most tokens to draft at once
draft-min: Fewest tokens that make a draft worth using
draft-p-min: Probability that a drafted token must reach
dry-allowed-length: Longest repetition that DRY leaves unpunished
dry-base: How steeply DRY's penalty grows with a repetition's length
dry-multiplier: Strength of the DRY repetition penalty; 0 is off
dry-penalty-last-n: Recent tokens that DRY looks at; -1 is the whole context
dry-sequence-breaker: Text that ends a repetition for DRY, in place of the usual ones
dynatemp-exp: Exponent of the dynamic temperature
dynatemp-range: How far the temperature may vary; 0 is off
embeddings: Serve the embeddings endpoint
enable-reasoning: Let the model think before it answers
escape: Turn escapes such as \n into their characters
flash-attn: Use Flash Attention
frequency-penalty: Penalty that grows with each use of a token; 0 is off
gpu-layers-draft: Layers of the draft model to put on the card
grammar: Grammar that all output must follow
grammar-file: File with a grammar that all output must follow
help: List the flags, then exit
host: Address to listen on, or a Unix socket ending in .sock
image-cfg-scale: Strength of classifier-free guidance; 1 is off
image-clip-g-model: File of the CLIP-G text encoder, if the model lacks it
image-clip-l-model: File of the CLIP-L text encoder, if the model lacks it
image-control-canny: Run Canny edge detection on the control image
image-control-net-model: File of the ControlNet
image-control-strength: How strongly the ControlNet steers
image-free-compute-memory-immediately: Release working memory at once, to make room for large images
image-guidance: Guidance value used while an image is computed
image-max-batch: Most images in one batch
image-max-height: Tallest image in pixels; a multiple of 64, above 256
image-max-width: Widest image in pixels; a multiple of 64, above 256
image-no-control-net-model-offload: Keep the ControlNet off the card
image-no-text-encoder-model-offload: Keep the text encoders off the card
image-no-vae-model-offload: Keep the VAE off the card
image-no-vae-tiling: Decode each image whole, not in tiles
image-sample-method: Sampler for images; unset, it goes by the model
image-sampling-steps: Denoising steps for an image; unset, it goes by the model
image-schedule-method: How the noise level falls from step to step
image-slg-end: Share of the steps at which skip-layer guidance stops
image-slg-scale: Strength of skip-layer guidance, for DiT models; 0 is off
image-slg-skip-layer: A layer that skip-layer guidance leaves out; 0.0.171 reads only --image-skip-layer
image-slg-start: Share of the steps at which skip-layer guidance starts
image-strength: How much noise is added, from 0 to 1
image-t5xxl-model: File of the T5-XXL text encoder, if the model lacks it
image-taesd-model: File of the tiny autoencoder (TAESD)
image-upscale-model: File of the upscaler
image-upscale-repeats: Times that the upscaler is applied
image-vae-model: File of the VAE, if the model lacks it
image-vae-tiling: Decode images in tiles, which takes less memory
images: Serve the image endpoints
infill: Serve the fill-in-the-middle endpoint
jinja: Render chats with the Jinja template engine
json-schema: JSON schema that all output must follow
keep: Opening tokens of the prompt that survive a context shift
kv-unified: Have all sequences share one KV buffer
list-buffer-types: List the kinds of buffer, then exit
list-devices: List the devices, then exit
log-colors: Colour the log
logit-bias: Make a token likelier or rarer, as ID+BIAS or ID-BIAS
lookup-cache-dynamic: N-gram cache file for lookup decoding, which learns as it runs
lookup-cache-static: N-gram cache file for lookup decoding, which is only read
lookup-ngram-min: Shortest n-gram in lookup decoding; 0 is off
lora: File of a LoRA adapter to apply
lora-init-without-apply: Load adapters idle, to be turned on at /lora-adapters
lora-scaled: A LoRA adapter's file, and its strength
main-gpu: Card for the whole model, or for KV and working data when split by row
max-projected-cache: Projected media embeddings to cache; 0 is off
metrics: Serve Prometheus metrics
min-p: Drop tokens below this share of the likeliest one's probability; 0 is off
mirostat: Version of Mirostat sampling, 1 or 2; 0 is off
mirostat-ent: Entropy that Mirostat aims for (tau)
mirostat-lr: How fast Mirostat adapts (eta)
mlock: Lock the model in memory, so that it is never swapped out
mmap: Map the model's file rather than read it in
mmproj: File of the projector that lets the model take media
model: The model's GGUF file
model-draft: File of the draft model for speculative decoding
n-cpu-moe: Leave the experts of this many first layers in host memory
n-cpu-moe-draft: Leave the experts of this many first draft layers in host memory
n-gpu-layers: Layers to put on the card
no-cache-prompt: Do not reuse the KV of earlier prompts
no-cont-batching: Do not let new requests join a batch that is running
no-context-shift: Do not drop old tokens when the context is full
no-enable-reasoning: Have the model answer without thinking first
no-escape: Leave escapes such as \n as they are written
no-flash-attn: Do not use Flash Attention, which may take more memory
no-kv-offload: Keep the KV cache in host memory
no-mmap: Read the model's file in rather than map it; slower to load
no-reasoning-in-content: Keep the model's thinking out of the content field
no-repack: Leave the weights in the layout of their file
no-warmup: Make no empty run at start
numa: How threads are placed on NUMA nodes, by distribute, isolate or numactl
override-kv: Change the model's metadata, as KEY=TYPE:VALUE
override-tensor: Where matching tensors are kept, as PATTERN=BUFFER
override-tensor-draft: Where the draft's matching tensors are kept, as PATTERN=BUFFER
parallel: Sequences decoded at once; replaced by --threads-http
poll: How hard idle threads poll for work, from 0 to 100
poll-batch: Whether prompt-processing threads poll for work; unset, as --poll
pooling: How token embeddings are combined; unset, the model decides
port: Port to listen on
predict: Most tokens in an answer; -1 is no limit
presence-penalty: Flat penalty on any token already used; 0 is off
prio: Scheduling priority, from 0 (normal) to 3 (real time)
prio-batch: Scheduling priority of prompt-processing threads, from 0 to 3
reasoning-in-content: Return the model's thinking within the content field
repeat-last-n: Recent tokens that the penalties look at; -1 is the whole context
repeat-penalty: Penalty on repeated tokens; 1 is off
rerank: Serve the reranking endpoint
reverse-prompt: Text at which generation stops
rope-freq-base: RoPE's base frequency; unset, the model's own
rope-freq-scale: Factor on RoPE's frequencies; 0.5 doubles the context
rope-scale: Factor by which RoPE stretches the context
rope-scaling: Method by which RoPE stretches the context
rpc: RPC servers to offload to, with commas between
rpc-server-cache: As an RPC server, keep large tensors on disk
rpc-server-cache-dir: As an RPC server, the folder for those tensors
rpc-server-host: As an RPC server, the address to listen on
rpc-server-main-gpu: As an RPC server, the card to offer; -1 offers host memory
rpc-server-port: Act as an RPC server on this port; 0 is off
rpc-server-reserve-memory: As an RPC server, the MiB to hold back
rpc-server-threads: As an RPC server, the CPU threads to use
samplers: Order of the samplers, by name, with semicolons between
sampling-seq: Order of the samplers, one letter for each
seed: Seed for random numbers; -1 picks one
slot-prompt-similarity: How closely a prompt must match a slot's last one to be sent there; 0 is off
slot-save-path: Folder where slots can save their KV
slots: Serve the endpoint that shows the slots
special: Show special tokens in the output
split-mode: How the model is divided among cards, such as by layer or by row
spm-infill: Order fill-in prompts as suffix, prefix, middle, which some models need
swa-full: Give sliding-window layers a cache for the whole context
system-info: Describe this system, then exit
temp: Sampling temperature; higher is more random
tensor-split: Each card's share of the model, such as 3,1
threads: CPU threads for generating
threads-batch: CPU threads for prompt processing; unset, as --threads
threads-http: Threads that handle HTTP
timeout: Seconds that a read from or write to a client may take
tokens-per-second: Ceiling on tokens a second; 0 is off, -1 measures it
top-k: Sample among this many likeliest tokens; 0 is off
top-nsigma: Sample within this many standard deviations of the top logit; -1 is off
top-p: Sample among the likeliest tokens that add up to this; 1 is off
typical: Probability mass kept by locally typical sampling; 1 is off
ubatch-size: Most tokens computed at once; more is faster and takes more memory
v2: Use the second engine, then experimental
verbose: Log everything
verbosity: How much to log; higher is more
version: Show the version, then exit
visual-max-image-cache: Encoded images to cache; replaced by --max-projected-cache
visual-max-image-size: Larger input images are shrunk to this; a multiple of 14, or 0 for off
warmup: Make an empty run at start
xtc-probability: Chance that XTC drops the top tokens at a step; 0 is off
xtc-threshold: Probability above which XTC may drop a token; 1 is off
yarn-attn-factor: YaRN's scale on the size of attention
yarn-beta-fast: YaRN's lower correction dimension
yarn-beta-slow: YaRN's upper correction dimension
yarn-ext-factor: How much YaRN extrapolates; 0 only interpolates
yarn-orig-ctx: Context that the model was trained on, for YaRN; 0 reads it from the model
