additional-config: Settings for a platform plugin, such as vllm-ascend, as JSON
aggregate-engine-logging: Under data parallelism, log one set of figures for all the engines
all2all-backend: Library that carries tokens to experts on other ranks
allow-credentials: Let cross-origin requests carry credentials (CORS)
allow-deprecated-quantization: Permit quantization schemes that are on their way out
allowed-headers: Headers that cross-origin requests may use, as a JSON list
allowed-local-media-path: Folder on the server that requests may read media from; a security risk
allowed-media-domains: The only domains that requests may fetch media from
allowed-methods: HTTP methods that cross-origin requests may use, as a JSON list
allowed-origins: Web origins that may call the API, as a JSON list
anthropic-disabled-thinking-effort: Reasoning effort for /v1/messages requests that turn thinking off
api-key: Keys that clients must present; some paths outside /v1 stay open
api-server-count: HTTP server processes; unset, one for each data-parallel rank
async-scheduling: Schedule the next step while the card runs the current one
attention-backend: Which attention kernels to run; unset, vLLM picks
attention-config: Attention settings, as JSON
aux-output-config: Settings for a model run's auxiliary outputs, as JSON
block-size: Tokens in one block of the KV cache
calculate-kv-scales: Work out an FP8 KV cache's scales at run time, not from the checkpoint
chat-template: Chat template, as a file or written on one line
chat-template-content-format: Whether the template gets a message's content as a string or a list of parts
code-revision: Branch, tag or commit of the model's own code
cohere-format: Generation of Cohere's prompt format, with --tokenizer-mode cohere
cohere-is-reasoning-model: Return thinking as such from /cohere/v2/chat
collect-detailed-traces: Parts to trace in detail, at some cost; needs --otlp-traces-endpoint
compilation-config: Settings for torch.compile and graph capture, as JSON
config: YAML file to take further flags from
config-format: Whether the model's config is in Hugging Face's format or Mistral's
convert: Adapt a generative model to another task, such as embedding
cp-kv-cache-interleave-size: Consecutive tokens whose KV one context-parallel rank stores
cpu-distributed-timeout-seconds: How long communication between CPUs may wait
cpu-offload-gb: GiB of each card's weights to keep in host memory instead
cpu-offload-params: Parts of parameter names that mark which weights go to host memory
cudagraph-capture-sizes: Batch sizes to capture graphs for
cudagraph-metrics: Log how often graphs are used, and how much padding they need
custom-histogram-buckets: Your own bounds for Prometheus histograms, as JSON
data-parallel-address: Address of the first data-parallel node
data-parallel-backend: Whether data-parallel ranks are started by mp or by ray
data-parallel-external-lb: Leave balancing among data-parallel ranks to an outside load balancer
data-parallel-hybrid-lb: Balance within each node, and leave the nodes to an outside load balancer
data-parallel-multi-port-external-lb: Give each local data-parallel rank its own API server, under a supervisor
data-parallel-rank: This server's data-parallel rank; implies an outside load balancer
data-parallel-rpc-port: Port on which data-parallel ranks talk; the same on every node
data-parallel-size: Data-parallel ranks in all; MoE layers are split across them
data-parallel-size-local: Data-parallel ranks on this node
data-parallel-start-rank: First data-parallel rank on this node, if it is not the first node
data-parallel-supervisor-port: Port where the supervisor reports the health of all local ranks
dbo-decode-token-threshold: Tokens above which a decode-only batch is split for overlap
dbo-prefill-token-threshold: Tokens above which a batch with prefills is split for overlap
dcp-comm-backend: How ranks merge attention results under decode context parallelism
dcp-kv-cache-interleave-size: Superseded by --cp-kv-cache-interleave-size
dcp-q-replicate: Project the whole MLA query on every context-parallel rank, saving a gather
decode-context-parallel-size: Ranks that share out a sequence's KV in decode; takes no extra cards
default-chat-template-kwargs: Chat template variables for requests that do not set their own, as JSON
default-mm-loras: Adapter to apply whenever a kind of media is present, as JSON
device: Kind of device to run on
device-ids: Cards to use, by number or UUID, without hiding the others
diffusion-config: Settings for diffusion language models, as JSON
disable-access-log-for-endpoints: Paths to keep out of the access log, with commas between
disable-async-output-proc: Process each step's output before the next step, which is slower
disable-cascade-attn: Turned off cascade attention, which no longer exists
disable-chunked-mm-input: Never split one image or other media item between prefill chunks
disable-custom-all-reduce: Leave all-reduce to NCCL, not to vLLM's own kernel
disable-fastapi-docs: Serve no API schema or documentation pages
disable-frontend-multiprocessing: Run the HTTP server and the engine in one process
disable-hybrid-kv-cache-manager: Give sliding-window layers as much KV cache as full ones
disable-log-requests: Do not log requests; later versions log them only with --enable-log-requests
disable-log-stats: Do not log throughput and other figures
disable-logprobs-during-spec-decoding: Return no log probabilities while speculating
disable-mm-preprocessor-cache: Do not cache preprocessed media
disable-nccl-for-dp-synchronization: Keep data-parallel ranks in step through Gloo, not NCCL
disable-sliding-window: Do not slide the attention window; the context is capped at its size
disable-uvicorn-access-log: Log no line for each HTTP request
distributed-executor-backend: What starts the workers, such as mp or ray
distributed-timeout-seconds: How long torch.distributed may wait
download-dir: Where weights from Hugging Face are stored
dp-supervisor-probe-failure-threshold: Failed connections in a row before the supervisor gives a rank up
dp-supervisor-probe-interval-s: Seconds between the supervisor's health checks
dp-supervisor-probe-timeout-s: Seconds before the supervisor retries a failed connection
dp-sync-interval: Steps between checks that all data-parallel ranks are done; the same on each
dtype: Number format of weights and activations
ec-manager-config: Settings for your own manager of the encoder cache, as JSON
ec-transfer-config: How encoder output travels between servers, as JSON
elastic-ep-max-dp-size: Largest data-parallel size that elastic EP may grow to
enable-auto-tool-choice: Let the model decide when to call tools; needs --tool-call-parser
enable-batch-sharded-sampling: Have each TP rank sample only its part of the batch
enable-chunked-prefill: Prefill long prompts in pieces, within --max-num-batched-tokens
enable-cumem-allocator: Allocate card memory through cumem, as sleep mode does
enable-dbo: Split a batch in two, so that one half computes as the other communicates
enable-elastic-ep: Let expert parallelism grow and shrink while serving
enable-ep-weight-filter: Have each rank read only its own experts from disk
enable-eplb: Move experts between ranks to even out the load (EPLB)
enable-expert-parallel: Give each rank whole experts, rather than a slice of every one
enable-fault-tolerance: Recover from faults, for one by dropping a failed data-parallel engine
enable-flash-late-interaction: Compute late-interaction (MaxSim) scores on the card
enable-flashinfer-autotune: Tune FlashInfer's kernels during warm-up
enable-force-include-usage: Report token usage in every answer, even unasked
enable-hc-sp: Split the sequence among TP ranks for HyperConnection layers (Qwen4Exp)
enable-layerwise-nvtx-tracing: Mark each layer for NVTX profilers
enable-log-deltas: When outputs are logged, log each streamed piece too
enable-log-outputs: Log what the model writes; needs --enable-log-requests
enable-log-requests: Log each request, with its prompt at the debug level
enable-logging-iteration-details: Log the requests, tokens and time of every step
enable-lora: Serve LoRA adapters
enable-lora-bias: Let LoRA adapters have bias terms
enable-mamba-cache-stochastic-rounding: Round FP16 Mamba states at random when storing them
enable-mamba-shared-prefix-checkpoint: Also save the Mamba state where prompts stop sharing a prefix
enable-mfu-metrics: Add FLOPs utilization to the metrics
enable-mixed-moe-lora-format: Serve MoE adapters of the 2D and 3D layouts together
enable-mm-embeds: Let requests send media as ready-made embeddings
enable-moe-shared-loras: Load MoE adapters whose outer matrices all experts share
enable-nccl-comm-suspend: Free NCCL's memory too while asleep (experimental)
enable-offline-docs: Serve the API's documentation pages without needing the internet
enable-per-request-metrics: Put each request's timings in its answer
enable-prefix-caching: Reuse the KV of shared prompt prefixes
enable-prompt-adapter: Serve prompt adapters
enable-prompt-embeds: Let requests send prompts as embeddings; a bad shape can crash the engine
enable-prompt-tokens-details: Add prompt_tokens_details to each answer's usage
enable-reasoning: Return the model's thinking apart, as reasoning_content
enable-request-id-headers: Send an X-Request-Id header with each answer
enable-return-routed-experts: Let answers include the experts that each layer picked
enable-scale-out: Add the /render, /derender and /inference/v1 endpoints
enable-server-load-tracking: Keep a measure of the server's load
enable-shm-tensor-arena: Pass large tensors to workers through shared memory (experimental)
enable-sleep-mode: Let the engine give up the card's memory, and wake later
enable-ssl-refresh: Pick up a changed TLS certificate without a restart
enable-tokenizer-info-endpoint: Serve /tokenizer_info, which reveals the chat template
enable-tower-connector-lora: Let adapters change the vision encoder and its connector (experimental)
enable-trace-replay: Let a request dictate the tokens to decode, for debugging
enforce-eager: Capture no graphs, and run every operation directly
engram-config: Storage and sharding of n-gram embeddings, as JSON
eplb-config: Settings for the expert balancer, as JSON
exclude-tools-when-tool-choice-none: Leave tools out of the prompt when tool_choice is none
expert-placement-strategy: Whether ranks get runs of experts, or are dealt them in turn
fail-on-environ-validation: Refuse to start if the check of environment variables fails
fault-tolerance-config: Settings for --enable-fault-tolerance, as JSON
fingerprint-mode: What answers give as system_fingerprint
fingerprint-value: Text of system_fingerprint, with --fingerprint-mode custom
fully-sharded-loras: Split all LoRA work among TP ranks, not just half
gdn-prefill-backend: Prefill kernels for GDN linear attention
generation-config: Source of default sampling settings, auto (the model), vllm or a folder
gpu-memory-utilization: Share of card memory that this server may use; lower it when memory runs out
grpc: Speak gRPC rather than HTTP on --port
grpc-port: Port for gRPC beside HTTP; needs the Rust front end
guided-decoding-backend: Library that enforces structured output
h11-max-header-count: Most headers in one HTTP request
h11-max-incomplete-event-size: Most bytes buffered for an unfinished HTTP header or body
headless: Run engines only, with no API server, as the further nodes do
help: List the flags, then exit
hf-config-path: Where the model's config is, if not with the model
hf-overrides: Changes to the model's config.json, as JSON
hf-token: Hugging Face token; with no value, the one saved at login
host: Address to listen on
ignore-patterns: Files of the model to skip when loading
interleave-mm-strings: With string content, keep media in place among the text
io-processor-plugin: Plugin that prepares the model's input and output
ir-op-priority: Order in which implementations of vLLM's IR operations are tried, as JSON
jit-monitor-mode: What to do when a kernel is compiled after warm-up
jit-monitor-verbose: Log each such compilation in detail
kda-decode-backend: Decode kernels for KDA linear attention
kda-prefill-backend: Prefill kernels for KDA linear attention
kernel-config: Kernel settings, as JSON
kv-cache-dtype: Number format of the KV cache; auto is the model's
kv-cache-dtype-skip-layers: Layers whose KV stays unquantized, by number or kind
kv-cache-memory-bytes: Size of each card's KV cache, in place of --gpu-memory-utilization
kv-cache-metrics: Measure how long KV blocks live, idle and wait for reuse
kv-cache-metrics-sample: Share of KV blocks that those measurements follow
kv-events-config: Publish KV cache events, with these JSON settings
kv-offloading-backend: What moves KV to host memory
kv-offloading-size: GiB of host memory for offloaded KV, over all TP ranks
kv-sharing-fast-prefill: Let layers that share KV skip prompt tokens, as in YOCO
kv-transfer-config: Connector and role for moving KV between servers, as JSON; sets up PD
language-model-only: Serve a multimodal model for text only
limit-mm-per-prompt: Most images, videos and other media in a prompt
linear-backend: Kernels for linear layers
load-format: File format to read the weights from; dummy makes up random ones
log-config-file: File of logging settings; replaced by --logging-config.pylogging_config_file
log-error-stack: Log a traceback with each error answer
log-level: How much to log
logging-config: Logging settings, as JSON
logits-processor-pattern: Regex for the logits processors that requests may name
logits-processors: Classes of logits processors to load
logprobs-mode: Whether logprobs are raw or processed, and probabilities or logits
long-lora-scaling-factors: Context scaling factors that the LoRA adapters were trained with
long-prefill-token-threshold: Tokens above which chunked prefill treats a prompt as long; 0 is off
long-prefill-token-threshold-adaptive: Never let that threshold fall below a fair share of the batch
lora-dtype: Number format of LoRA adapters; auto is the model's
lora-extra-vocab-size: Most tokens that an adapter may add to the vocabulary
lora-modules: Adapters to load, each as NAME=PATH or JSON
lora-target-modules: The only layers that adapters may change
mamba-backend: Kernels that update Mamba states
mamba-block-size: Tokens in one block of the Mamba cache; a multiple of 8
mamba-cache-dtype: Number format of Mamba's convolution and SSM states
mamba-cache-mode: Which Mamba states are kept for prefix caching
mamba-cache-philox-rounds: Philox rounds for random rounding of Mamba states; 0 lets Triton pick
mamba-ssm-cache-dtype: Number format of Mamba's SSM state alone
mamba-ssu-algorithm: How FlashInfer updates Mamba states
master-addr: Address of the first node, when mp spans several
master-port: Port on the first node, when mp spans several
max-cpu-loras: Most adapters kept in host memory; at least --max-loras
max-cudagraph-capture-size: Largest batch to capture a graph for
max-log-len: Most characters or token ids of a prompt to log
max-logprobs: Most logprobs that a request may ask for; -1 is no limit
max-long-partial-prefills: Most long prompts in mid-prefill at once
max-lora-cls-labels: Most labels of an adapter's classification head
max-lora-rank: Highest rank that an adapter may have
max-loras: Most adapters in one batch
max-model-len: Longest prompt plus answer, such as 32768 or 32K; unset, the model decides
max-num-active-seqs: A tighter limit on running requests that leaves buffer sizes alone
max-num-batched-tokens: Most tokens in one step
max-num-partial-prefills: Most prompts in mid-prefill at once
max-num-queued-reqs: Requests waiting or running, beyond which new ones get a 503
max-num-queued-tokens: Prompt tokens in prefill, beyond which new requests get a 503
max-num-scheduled-tokens: Most tokens scheduled for a step, before the model adds its own
max-num-seqs: Most requests in one step
max-parallel-loading-workers: Workers that load weights at once; fewer need less host memory
max-prompt-adapter-token: Most tokens in a prompt adapter
max-prompt-adapters: Most prompt adapters in one batch
max-seq-len-to-capture: Sequences longer than this run without a graph
media-io-kwargs: Options for reading each kind of media, such as video frames, as JSON
middleware: Import path of ASGI middleware to add; repeat it for more
mm-device-do-normalize: Normalize images on the card, sparing the CPU
mm-encoder-attn-backend: Attention kernels for the media encoder
mm-encoder-attn-dtype: Number format of the vision encoder's attention, such as fp8
mm-encoder-fp8-scale-path: JSON file of fixed FP8 scales for the vision encoder
mm-encoder-fp8-scale-save-margin: Headroom factor applied to FP8 scales as they are saved
mm-encoder-fp8-scale-save-path: Where to save the FP8 scales measured while serving
mm-encoder-only: Load just the encoder of a multimodal model
mm-encoder-tp-mode: Whether TP ranks split the media encoder's weights or its input
mm-hasher-algorithm: Hash that identifies cached media
mm-ipc-gpu-memory-gb: GiB of card memory kept for the API server's media work
mm-processor-cache-gb: GiB for caching preprocessed media, in each process
mm-processor-cache-type: Whether processes share the media cache or mirror it
mm-processor-device: Device that transforms images and video
mm-processor-kwargs: Options for the model's media processor, as JSON
mm-shm-cache-max-object-size-mb: Largest item in the shared media cache, in MiB
mm-tensor-ipc: How media tensors pass between processes
model: Folder of the weights, or a Hugging Face repository
model-class-overrides: Your own class for an architecture, as JSON of module:class
model-impl: Whose model code to run, such as vLLM's or Transformers'
model-loader-extra-config: Settings for the loader that --load-format picks, as JSON
moe-backend: Kernels that compute the experts
multi-step-stream-outputs: With multi-step scheduling, stream after every step, not after the last
ngram-prompt-lookup-max: Longest run of prompt tokens matched in n-gram speculation
ngram-prompt-lookup-min: Shortest run of prompt tokens matched in n-gram speculation
nnodes: Machines that this server spans, with the mp executor
node-rank: This machine's number among them, from 0
num-gpu-blocks-override: Fix the number of KV blocks, for testing preemption
num-lookahead-slots: Extra KV slots scheduled ahead for speculation (experimental)
num-scheduler-steps: Most forward passes for each run of the scheduler
num-speculative-tokens: Tokens that the draft model proposes at once
numa-bind: Pin each worker to the CPUs and memory near its card
numa-bind-cpus: CPUs to pin to, as one list for each card
numa-bind-nodes: NUMA node to pin to, one for each card
offload-backend: How weights in host memory reach the card, by UVA or by prefetch
offload-group-size: Layers that make one group for offloading; 0 is off
offload-num-in-group: Layers at the end of each group that leave the card
offload-params: Parts of parameter names that mark which weights are offloaded and prefetched
offload-prefetch-step: Offloaded layers fetched ahead; more takes more card memory
optimization-level: From 0, the quickest start, to 3, the quickest serving
otlp-traces-endpoint: URL of the collector that receives OpenTelemetry traces
override-attention-dtype: Number format to force on attention
override-generation-config: Changes to the default sampling settings, as JSON
override-neuron-config: Settings for AWS Neuron devices, as JSON
override-pooler-config: Changes to how an embedding model pools, as JSON
per-request-spec-decode-metrics: How much of speculation's acceptance figures each answer carries
performance-mode: Whether to tune for latency, for throughput or for both
pipeline-parallel-size: Stages that the layers are split into (pipeline parallelism)
pooler-config: How an embedding model pools its output, as JSON
port: Port to listen on
preemption-mode: Whether an evicted request's KV is swapped out or computed again
prefill-context-parallel-size: Ranks that share one prompt in prefill; takes extra cards
prefill-schedule-interval: Under data parallelism, start prefills only every this many steps
prefix-cache-retention-interval: Tokens between cached checkpoints of sliding-window and Mamba layers
prefix-caching-hash-algo: Hash that identifies cached prefixes
prefix-match-unit: Step, in tokens, at which a cached prefix can match
profiler-config: Profiler settings, as JSON
prompt-adapters: Prompt adapters to load, each as NAME=PATH
pt-load-map-location: Device that PyTorch checkpoints are loaded onto
qlora-adapter-name-or-path: QLoRA adapter to load
quantization: Scheme that the weights are quantized with; unset, the model's config decides
quantization-config: Quantization for each kind of layer, and layers to skip, as JSON
ray-workers-use-nsight: Run Ray's workers under the Nsight profiler
reasoning-config: Settings for reasoning models, as JSON
reasoning-parser: Separates a model's thinking from its answer; name the model's format
reasoning-parser-plugin: File that adds a reasoning parser of your own
renderer-num-workers: Threads that apply chat templates and tokenize
replayssm-buffer-len: Steps of history that ReplaySSM keeps for Mamba2
response-role: Role given to the model's messages
return-sampling-mask: Return the tokens that each sample could have been drawn from
return-tokens-as-token-ids: Write tokens in logprobs as token_id:N, which JSON can always carry
revision: Branch, tag or commit of the model
root-path: Path prefix under which a proxy exposes the server
rope-scaling: How RoPE is stretched for a longer context, as JSON
rope-theta: RoPE's base frequency, for use with --rope-scaling
runner: Whether the model generates or pools; a server does only one
safetensors-load-strategy: Whether weight files are mapped, read whole or read ahead
safetensors-prefetch-block-size: Bytes in each read when weights are read ahead
safetensors-prefetch-num-threads: Threads that read weights ahead
scheduler-cls: Import path of a scheduler to use in place of vLLM's
scheduler-delay-factor: Wait this multiple of the last prompt's latency before the next prompt
scheduler-reserve-full-isl: Admit a request only if its whole prompt fits in the KV cache
scheduling-policy: Take requests in order of arrival, or by priority, smallest first
seed: Seed for random numbers
served-model-name: Names that clients use for the model; answers give the first
show-hidden-metrics-for-version: Bring back the metrics that this version hid
shutdown-timeout: Seconds that requests get to finish at shutdown; 0 aborts them
skip-mm-profiling: Start sooner by not measuring the memory that media needs
skip-tokenizer-init: Load no tokenizer; requests and answers are token ids
sleep-mode-offload-cudagraph: Move graph memory to the host too while asleep
sleep-preserve-parameter-names: Patterns for the weights that survive level 2 sleep
sparse-indexer-topk-backend: Top-k kernel in the sparse-attention indexer, for decode
spec-decoding-acceptance-method: Rule by which draft tokens are accepted
spec-method: Method of speculative decoding; unset, it is told from the draft model
spec-model: Draft model or EAGLE head to speculate with
spec-tokens: Tokens to draft at once; unset, the draft's config decides
specialize-active-lora: Capture separate graphs for different numbers of active adapters
speculative-config: Method, draft model and length of speculative decoding, as JSON
speculative-disable-by-batch-size: Stop speculating for new requests once more than this many are queued
speculative-disable-mqa-scorer: Score drafts by expanding the batch, not with the MQA scorer
speculative-draft-tensor-parallel-size: TP size of the draft model
speculative-max-model-len: Sequences longer than this are not speculated on
speculative-model: Draft model to speculate with
speculative-model-quantization: Scheme that the draft model is quantized with
sse-keep-alive-interval: Seconds between keep-alive lines on a quiet stream, for proxies
ssl-ca-certs: File of certificate authorities for TLS
ssl-cert-reqs: Whether clients need a certificate, as a constant of Python's ssl module
ssl-certfile: The server's TLS certificate
ssl-ciphers: Cipher suites to allow, for TLS 1.2 and older
ssl-keyfile: The server's TLS private key
stream-interval: Tokens in each streamed piece; fewer is smoother, more is cheaper
structured-outputs-config: Backend and options for structured output, as JSON
swa-bounded-replay: Rebuild sliding-window KV on a prefix hit, rather than cache it (DeepSeek-V4.1)
swap-space: GiB of host memory for each card's swapped-out KV
task: What the model is served for, such as generating or embedding
tensor-parallel-size: Cards that each layer is split across (tensor parallelism)
tokenizer: Where the tokenizer is, if not with the model
tokenizer-mode: Which kind of tokenizer to load
tokenizer-pool-extra-config: Further settings for the tokenizer pool, as JSON
tokenizer-pool-size: Background tokenizer workers; 0 tokenizes in line
tokenizer-pool-type: What runs the background tokenizer workers
tokenizer-revision: Branch, tag or commit of the tokenizer
tokens-only: Serve only the endpoint that takes and returns token ids
tool-call-parser: Turns a model's output into tool calls; name the model's format
tool-parser-plugin: File that adds a tool-call parser of your own
tool-server: Tool servers as HOST:PORT with commas between, or demo
tool-strict-level: Least strictness with which tool calls are held to their format
trust-remote-code: Run the Python code that comes with the model
trust-request-chat-template: Run chat templates sent by clients
trust-request-mm-kwargs: Let requests set media preprocessing options
typical-acceptance-sampler-posterior-alpha: Scale on the entropy threshold in typical acceptance of drafts
typical-acceptance-sampler-posterior-threshold: Probability floor in typical acceptance of drafts
ubatch-size: Micro-batches to split each batch into; --enable-dbo makes it 2
uds: Unix socket to listen on, in place of host and port
use-fp64-gumbel: Draw sampling noise in FP64, which keeps very rare tokens possible
use-replayssm: Decode Mamba2 with ReplaySSM, which writes the state out less often
use-tqdm-on-load: Show a progress bar while weights load
use-v2-block-manager: Did nothing, since that block manager was already the only one
uvicorn-log-level: How much the HTTP server logs
video-pruning-method: How the video tokens to drop are picked
video-pruning-rate: Share of each video's tokens to drop
watermark: Share of KV blocks left free when requests are admitted
watermark-config: Settings for watermarking generated text, as JSON
weight-transfer-config: How an RL trainer sends new weights, as JSON
worker-cls: Import path of the worker class; auto goes by the platform
worker-extension-cls: Import path of a class to mix into the workers
