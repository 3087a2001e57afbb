abort-on-priority-when-disabled: Reject a request that carries a priority while priority scheduling is off
admin-api-key: Key for the management endpoints, such as weight updates and profiling
allow-auto-truncate: Cut an over-long prompt to fit, rather than answer with an error
allow-local-media-files: Let requests point at media files on the server's own disk
allow-private-media-hosts: Let media URLs in requests lead to private, loopback or link-local addresses
allowed-local-media-paths: The only folders and files that requests may read local media from
allowed-media-domains: The only host names that requests may fetch media from
api-key: Key that clients must present
asr-max-buffer-seconds: Seconds of audio a streaming speech session may pile up before it is closed
asr-max-concurrent-sessions: Limit on live speech-recognition sessions at /v1/realtime
attention-backend: Which attention kernels to run
attn-cp-size: Ranks that share one sequence in attention (context parallelism)
attn-dp-size: Data-parallel attention groups within the TP group; the FFN stays tensor parallel
base-gpu-id: First card to use, so that several servers can share a machine
batch-notify-size: Streaming wake-ups gathered before the event loop gets a turn
bf16-gemm-backend: Kernels for unquantized BF16 matrix products
boundary-reduction: How ranks combine FFN output, by all-reduce or by a form of reduce-scatter
bucket-e2e-request-latency: Histogram bounds for whole-request latency
bucket-inter-token-latency: Histogram bounds for the time between tokens
bucket-time-to-first-token: Histogram bounds for the time to the first token
c128-page-size: Page size of DeepSeek-V4's C128 KV cache on NPUs; a multiple of 16
chat-template: Chat template for the OpenAI API, as a built-in name or a file
checkpoint-engine-wait-weights-before-ready: Serve nothing until the first weights have been pushed in from outside
checkpoint-prepare-on-startup: Pause after warm-up for a process snapshot; serve after /checkpoint/restore
chunked-prefill-size: Most prompt tokens prefilled in one step; -1 turns chunking off
collect-tokens-histogram: Record histograms of token counts; now part of --enable-metrics
completion-template: Template for code completion, as a built-in name or a file
config: YAML file to take further flags from
constrained-json-disable-any-whitespace: Keep constrained JSON compact (xgrammar and llguidance)
constrained-json-max-whitespace-cnt: Longest run of whitespace in constrained JSON (xgrammar)
constrained-json-whitespace-pattern: Regex for the whitespace in constrained JSON (outlines and llguidance)
context-length: Longest prompt plus answer, in tokens; unset, the model's config decides
cp-kv-layout: How KV is stored under prefill context parallelism; unset, it is replicated
cp-strategy: How prefill context parallelism deals tokens out to ranks
cpu-offload-gb: Host memory set aside for offloading, in GB
crash-dump-folder: Where to save the last five minutes of requests after a crash
cuda-graph-backend-decode: How decode graphs are captured
cuda-graph-backend-prefill: How prefill graphs are captured
cuda-graph-bs: Batch sizes to capture graphs for; replaced by --cuda-graph-bs-decode
cuda-graph-bs-decode: Batch sizes to capture decode graphs for
cuda-graph-bs-prefill: Sizes to capture prefill graphs for
cuda-graph-config: Graph settings for each phase, as JSON; overrides the single flags
cuda-graph-max-bs: Largest batch to capture a graph for; replaced by --cuda-graph-max-bs-decode
cuda-graph-max-bs-decode: Largest batch to capture a decode graph for
cuda-graph-max-bs-prefill: Largest size to capture a prefill graph for
cuda-graph-max-seq-len-prefill: Sequences longer than this are prefilled without a graph
cuda-graph-persistence: Save captured graphs, or load saved ones, across restarts (needs Foundry)
cuda-graph-persistence-config: Foundry's TOML settings for saved graphs
cuda-graph-prefill-max-context: Context length that DeepSeek-V4's prefill graphs are sized for
cuda-graph-tc-compiler: Compiler behind the tc_piecewise graph backend
custom-sigquit-handler: Clean-up hook for shutdown; works from Python only, not from the command line
custom-weight-loader: Import paths of your own functions for updating weights
dcp-comm-backend: How ranks merge attention results under decode context parallelism
dcp-replicate-q-proj: Under MLA decode context parallelism, project the whole query on every rank
dcp-size: Ranks that share one sequence in decode (context parallelism)
debug-cuda-graph: Go through graph capture and replay, but run each operation eagerly
debug-tensor-dump-inject: Feed each layer with outputs recorded from JAX
debug-tensor-dump-input-file: Input file for a tensor dump
debug-tensor-dump-layers: Layers whose tensors are dumped; unset, all
debug-tensor-dump-output-folder: Where dumped tensors go
decode-attention-backend: Attention kernels for decode only; overrides --attention-backend
decode-log-interval: Decode steps between log lines and metric updates
decoupled-spec-bind-endpoint: ZMQ address this engine listens on in decoupled speculation
decoupled-spec-connect-endpoints: ZMQ addresses of the peers in decoupled speculation, in rank order
decoupled-spec-rank: This engine's number among the drafters, or among the verifiers
decoupled-spec-role: Whether this engine drafts or verifies in decoupled speculation
decrypted-config-file: Where the model's config lies once decrypted
decrypted-draft-config-file: Where the draft model's config lies once decrypted
deepep-config: DeepEP tuning for your cluster, as JSON or a file
deepep-dispatcher-output-dtype: Number format of what DeepEP dispatches
deepep-mode: DeepEP mode; auto is normal for prefill and low_latency for decode
deepep-v2-mode: DeepEP v2 topology, direct within one node or hybrid across several
default-chat-template-kwargs: Chat template variables for requests that do not set their own, as JSON
default-priority-value: Priority of a request that names none
delete-ckpt-after-loading: Erase the weight files from disk once they are loaded
dense-dwdp-size: Ranks that each hold a part of the dense weights and gather them per layer (Kimi-K3)
detokenizer-worker-num: How many detokenizer workers to run
device: Kind of device, such as cuda, npu, musa or cpu; unset, it is detected
device-lora-eviction-policy: Which adapter leaves the card when its LoRA pool is full
disable-aiter-allreduce-fusion-in-decode: Keep Aiter's fused all-reduce for prefill only
disable-aiter-allreduce-fusion-in-prefill: Keep Aiter's fused all-reduce for decode only
disable-attn-tp-gather: Skip the scheduler's attention-TP padding and gather, for models that do their own
disable-chunked-prefix-cache: Turn off DeepSeek's chunked prefix cache, a needless cost on short sequences
disable-cuda-graph: Capture no graphs; now --disable-decode-cuda-graph --disable-prefill-cuda-graph
disable-cuda-graph-padding: Run a batch eagerly rather than pad it to a captured size
disable-custom-all-reduce: Leave all-reduce to NCCL, not to SGLang's own kernel
disable-decode-cuda-graph: Capture no graphs for decode
disable-fast-image-processor: Use the plain image processor; now --image-processor-backend pil
disable-flashinfer-autotune: Skip FlashInfer's kernel tuning
disable-flashinfer-cutlass-moe-fp4-allgather: Do not quantize ahead of the all-gather in FlashInfer's CUTLASS MoE
disable-hicache-numa-detect: Do not pin to the card's NUMA node when the hierarchical cache is on
disable-hybrid-swa-memory: Keep no separate KV pool for sliding-window layers
disable-mla: Run DeepSeek models without multi-head latent attention
disable-multimodal: Serve a multimodal model for text only
disable-normalize-embedding: Return embeddings without scaling them to unit length
disable-outlines-disk-cache: Keep no Outlines cache on disk; dropped because it did nothing
disable-overlap-schedule: Do not schedule the next batch while the card runs the current one
disable-piecewise-cuda-graph: Capture no prefill graphs; replaced by --cuda-graph-backend-prefill disabled
disable-prefill-cuda-graph: Capture no graphs for prefill
disable-priority-preemption: Never evict a running request for one of higher priority
disable-radix-cache: Do not reuse the KV of shared prompt prefixes
disable-shared-experts-fusion: Run shared experts apart from the routed ones (DeepSeek V3 and R1)
disable-tokenizer-batch-decode: Detokenize completions one at a time
disaggregation-bootstrap-port: Port on prefill where decode workers arrange KV transfers
disaggregation-decode-allocation-policy: When decode reserves a request's KV; set the same on both roles
disaggregation-decode-dp: Tells prefill the DP size of decode; unset, the same as its own
disaggregation-decode-enable-offload-kvcache: Let decode move KV off the card in the background
disaggregation-decode-enable-radix-cache: Cache prefixes on decode, so that their KV is not sent again
disaggregation-decode-extra-slots: Spare request slots on decode for requests whose KV is on its way
disaggregation-decode-first-token-stream: Whether decode sends the first token on admission or with its own first step
disaggregation-decode-host-receive-threshold: KV usage from which decode receives into host memory; 1 means never
disaggregation-decode-polling-interval: Steps between decode's polls for requests; more is cheaper
disaggregation-decode-radix-cache-prompt-only: Cache only prompt KV on decode, not the KV of answers
disaggregation-decode-retraction-backup: Where decode keeps the KV of a request that it retracts
disaggregation-decode-tp: Tells prefill the TP size of decode; unset, the same as its own
disaggregation-enable-kv-checksum: Verify transferred KV by checksum; set it on both roles
disaggregation-ib-device: RDMA devices that carry KV, such as mlx5_0,mlx5_1
disaggregation-max-top-logprobs-num: Most top logprobs a PD request may ask for; set the same on both roles
disaggregation-mode: Makes this server the prefill or the decode half of a PD deployment
disaggregation-prefill-pp: Tells decode the PP size of prefill
disaggregation-transfer-backend: Library that moves KV from prefill to decode
dist-init-addr: HOST:PORT on the first node, where all the nodes meet
dist-timeout: How long torch.distributed may wait at start-up
dllm-algorithm: Decoding algorithm for diffusion language models
dllm-algorithm-config: YAML settings for the diffusion decoding algorithm
dllm-fdfo: For diffusion models, release each request as it finishes, not block by block
download-dir: Where weights from Hugging Face are stored
dp-size: Copies of the model that serve side by side (data parallelism)
ds-channel-config-path: File of channel settings for double sparsity
ds-heavy-channel-num: How many heavy channels double sparsity keeps
ds-heavy-channel-type: Which kind of heavy channels double sparsity uses
ds-heavy-token-num: How many heavy tokens double sparsity keeps
ds-sparse-decode-threshold: Sequence length from which double sparsity decodes sparsely
dsa-decode-backend: Decode kernels for DeepSeek sparse attention; unset, chosen by hardware
dsa-paged-mqa-logits-backend: Kernel that scores tokens in the sparse-attention indexer
dsa-prefill-backend: Prefill kernels for DeepSeek sparse attention; unset, chosen by hardware
dsa-prefill-cp-mode: How sparse-attention prefill splits tokens; replaced by --cp-strategy
dsa-topk-backend: Top-k kernel in the main model's sparse-attention indexer
dsa-triton-union: Neighbouring queries that share one index set in triton_sparse_mla; 0 is off
dsv4-attn-backend: Attention kernels for DeepSeek-V4
dsv4-prefill-backend: Sparse prefill kernels for DeepSeek-V4
dtype: Number format of weights and activations
dwdp-size: Ranks that fetch each other's experts rather than swap tokens; must equal TP
dynamic-batch-tokenizer-batch-size: Most prompts that the batching tokenizer takes at once
dynamic-batch-tokenizer-batch-timeout: Seconds that the batching tokenizer waits for more prompts
elastic-ep-backend: Communication library for elastic expert parallelism
elastic-ep-initial-size: EP size at first launch, which fixes the expert layout for later joiners
elastic-ep-join-mode: Whether a joining rank takes over a failed one's place or enlarges the group
elastic-ep-join-rank-offset: First global rank of a joining group, which is the current EP size
elastic-ep-rejoin: Marks a restarted rank that returns to its elastic EP group
elastic-ep-retiree-lifecycle: Whether a retired rank exits by itself or waits to be ended
elastic-ep-reuse-cuda-graph: Do not capture decode graphs again after EP shrinks (NIXL only)
elastic-ep-scale-timeout: Seconds allowed for growing or shrinking the EP group
enable-adaptive-dispatch-to-encoder: Send only requests with several images to the separate encoder
enable-aiter-allreduce-fusion: On ROCm, do all-reduce, residual and RMSNorm in one kernel
enable-amd-monokernel: Decode with AMD's persistent kernels (needs sgl-amd-mono)
enable-attn-tp-input-scattered: Under plain TP, split attention's input among ranks to save work
enable-breakable-cuda-graph: Breakable prefill graphs; replaced by --cuda-graph-backend-prefill breakable
enable-broadcast-mm-inputs-process: Have the scheduler broadcast processed multimodal inputs
enable-cache-report: Report cached prompt tokens in each answer's usage
enable-cp-decode-attn-tp: Under context parallelism, split attention weights among ranks for decode
enable-cudagraph-gc: Let Python collect garbage during graph capture, which slows it
enable-custom-logit-processor: Let requests send their own logit processors, which is a security risk
enable-decoder-swa-bounded-replay: Bounded sliding-window replay in DeepSeek-V4.1's decoder; approximates prefill
enable-deepep-waterfill: Under DeepEP, run the shared expert on the least busy rank
enable-deepseek-v4-fp4-indexer: Run DeepSeek-V4's C4 indexer in FP4 (experimental)
enable-dense-mlp-attn-tp: Under DP attention, split dense MLPs within each attention TP group
enable-deterministic-inference: Give the same output however requests are batched
enable-double-sparsity: Attend only to heavy tokens and channels (double sparsity)
enable-dp-attention: Data-parallel attention, TP for the FFN; --attn-dp-size N replaces it and --dp-size N
enable-dp-attention-local-control-broadcast: Spread control messages within each DP group, saving a sync of all ranks
enable-dp-lm-head: Under DP attention, split the LM head within each group, saving an all-gather
enable-draft-weights-cpu-backup: Keep the draft's weights in host memory while the card's memory is released
enable-dsa-cache-layer-split: Share out sparse attention's cache layers among context-parallel ranks
enable-dsa-fp4-indexer: Keep sparse-attention indexer keys in MXFP4 (Kimi-K3.1 on gfx950)
enable-dsa-fused-indexer: Use the fused sparse-attention indexer in decode (gfx950)
enable-dsa-prefill-context-parallel: Context-parallel sparse prefill; replaced by --enable-prefill-cp
enable-dynamic-batch-tokenizer: Tokenize prompts that arrive together as one batch
enable-dynamic-chunking: Under PP, vary the chunk size so that chunks take equal time
enable-elastic-expert-backup: Keep a backup of the experts for elastic EP
enable-encoder-swa-bounded-replay: In DeepSeek-V4.1's encoder, rebuild sliding windows on a prefix hit
enable-ep-moe: Spread experts over the TP ranks, making EP equal to TP
enable-eplb: Move experts between ranks to even out the load (EPLB)
enable-expert-distribution-metrics: Log how evenly the experts are loaded
enable-flashindexer: Let a learned gate pick the indexer's heads in prefill (ERNIE 5.5)
enable-flashinfer-allreduce-fusion: Fuse all-reduce and RMSNorm; now --flashinfer-allreduce-fusion-backend auto
enable-flashinfer-mla: Run latent attention on FlashInfer's kernels
enable-flashmla-prefill-token-packing: Put neighbouring prefill tokens in one FlashMLA tile (Kimi-K3.1)
enable-flexkv: Offload the prefix cache to host memory, SSD or remote storage with FlexKV
enable-forward-pass-metrics: Publish figures for every forward pass over ZMQ
enable-fp32-lm-head: Produce logits in FP32
enable-fp4-indexer: Run the sparse-attention indexer's queries and keys in FP4 (SM100)
enable-fused-moe-sum-all-reduce: Fold the MoE's summing step into its Triton kernel
enable-fused-qk-norm-rope: Do Q/K normalization and RoPE in one kernel
enable-hi-engram: Keep Engram tables in hierarchical storage; see --hi-engram-config
enable-hierarchical-cache: Extend the prefix cache into host memory and storage (HiCache)
enable-hisparse: Use hierarchical sparse attention; see --hisparse-config
enable-http-worker-reuseport: Have each HTTP worker listen by itself, with SO_REUSEPORT
enable-http2: Also speak cleartext HTTP/2 on the same port
enable-int8-mamba-checkpoint: Cache Mamba states as int8, which fits about twice as many prefixes
enable-kv-cache-sharding: Share KV pages out among ranks that would each hold a copy
enable-layernorm-sp: Under plain TP, split the sequence among ranks for norms and residuals
enable-layerwise-nvtx-marker: Mark each layer for NVTX profilers
enable-lean-attention: Decode long contexts with the Lean Attention kernel; unset, chosen by length
enable-linear-replayssm: Decode linear attention with the buffered ReplaySSM kernel
enable-linear-replayssm-spec: Verify drafts with ReplaySSM, not with a state snapshot for each
enable-linker-mla-dedup: With the Mooncake linker, load MLA KV once and broadcast it
enable-lmcache: Use LMCache for the tiers below the card's cache
enable-lora: Serve LoRA adapters; --lora-paths implies it
enable-lora-overlap-loading: Copy adapters to the card while it computes
enable-mamba-cache-stochastic-rounding: Round FP16 Mamba states at random when storing them
enable-megamoe-for-layernorm-sp: Use MegaMoE in sequence-parallel prefill (Muse Spark NVFP4)
enable-memory-saver: Let the card's memory be released and reclaimed through the API
enable-metrics: Serve Prometheus metrics
enable-metrics-for-all-schedulers: Record request metrics on every TP rank, not just the first
enable-mfu-metrics: Add estimates of FLOPs utilization to the metrics
enable-mis: Score several items against one query in a single sequence (needs flashinfer)
enable-mixed-chunk: Let prefill chunks and decode steps share a batch
enable-mm-global-cache: Reuse image embeddings from a global cache rather than encode again
enable-mscclpp: Use MSCCL++ for the collectives it is tuned for, NCCL for the rest
enable-multi-layer-eagle: Speculate with an EAGLE draft of several layers
enable-multimodal: Take images and other media, if the model can
enable-nan-detection: Watch for NaNs; replaced by SGLANG_SPEC_NAN_DETECTION=1
enable-nccl-nvls: Let NCCL use NVLink SHARP, which helps heavy prefill
enable-nsa-prefill-context-parallel: Context-parallel prefill for DeepSeek-V3.2; replaced by --enable-prefill-cp
enable-nvidia-megakernel: Decode with NVIDIA's fused megakernel (needs its package)
enable-p2p-check: Test that cards can reach each other directly, rather than assume it
enable-page-major-kv-layout: Lay the cache out by token in one buffer, not in one buffer a layer
enable-paged-experts: Hold some experts on the card and fetch the rest from host memory (one card)
enable-pd-role-switch: Let a running worker change between prefill and decode, at /pd_role_switch
enable-pdmux: Run prefill and decode at once on separate parts of one card
enable-piecewise-cuda-graph: Capture prefill graphs in pieces; later became the default
enable-precise-embedding-interpolation: Align corners when resizing embedding grids, more exact but slower
enable-prefill-context-parallel: Context-parallel prefill; replaced by --enable-prefill-cp
enable-prefill-cp: Split each prompt among ranks in prefill; see --cp-strategy
enable-prefill-delayer: Under DP attention, hold prefills back so that ranks idle less
enable-prefill-weight-versions: Report which version of the weights computed each prompt token
enable-prefix-mm-cache: Keep a prefix cache for multimodal input
enable-priority-scheduling: Run requests in order of priority, larger numbers first
enable-profile-cuda-graph: Profile the capture of graphs
enable-quant-communications: Send TP traffic as INT8, where supported
enable-request-time-stats-logging: Log the timings of each request
enable-response-store: Keep Responses API results in memory, without limit; not with PD
enable-return-aux-hidden-states: Capture the hidden states that a draft model would get, without running one
enable-return-hidden-states: Let requests ask for all hidden states
enable-return-indexer-topk: Let answers include the tokens that each indexer layer picked
enable-return-routed-experts: Let answers include the experts that each layer picked
enable-scattered-sconv: Run Inkling's short convolution on each rank's share of the channels
enable-session-radix-cache: Evict cached prefixes that no open session uses before the others
enable-shared-experts-attn-tp: Split shared experts as attention is; replaced by --shared-experts-tp-size
enable-single-batch-overlap: Communicate while computing, within one micro-batch
enable-ssl-refresh: Pick up a changed TLS certificate or key without a restart
enable-streaming-session: Offer streaming sessions
enable-strict-thinking: Forbid tokens such as tool-call markers while the model reasons
enable-symm-mem: Speed up collectives with NCCL's symmetric memory
enable-tf32-matmul: Do FP32 matrix products in TF32 (CUDA)
enable-token-space-processor: Prepare multimodal input in token space, for models that can
enable-tokenizer-batch-encode: Tokenize a request's texts together; for plain text only
enable-torch-compile: Compile the model with torch.compile (experimental)
enable-torch-compile-debug-mode: Run torch.compile in its debugging mode
enable-torch-symm-mem: All-reduce through PyTorch's symmetric memory (SM90 or later)
enable-tp-lm-head-all-to-all: Under DP attention, exchange the LM head's output in one all-to-all
enable-trace: Emit OpenTelemetry traces
enable-two-batch-overlap: Split a batch in two, so that one half computes as the other communicates
enable-uniboost-gamma-ada: Tune --uniboost-gamma from the tail latency seen while serving
enable-unified-cache-external-linker: Connect the prefix cache straight to an outside KV store, with no host tier
enable-unified-memory: Let a hybrid model's KV and state pools share one buffer as needed
enable-w4a4-mxfp4-megamoe: Run MegaMoE with 4-bit weights and activations
enable-waterfill: Run the shared expert on the least busy EP rank
enable-watermark: Watermark generated text; see --watermark-algorithm
enable-weights-cpu-backup: Keep weights in host memory while the card's memory is released
encoder-bootstrap-port: Port on the language server where encoders register
encoder-only: Serve just the encoder of a multimodal model
encoder-register-urls: Language servers that this encoder announces itself to
encoder-transfer-backend: How embeddings travel from a separate encoder
encoder-urls: Addresses of the separate encoders
enforce-disable-flashinfer-allreduce-fusion: Never use FlashInfer's fused all-reduce
enforce-piecewise-cuda-graph: Insist on piecewise graphs; replaced by --cuda-graph-backend-prefill
enforce-shared-experts-fusion: Fuse shared experts even where SGLang would not, as under DeepEP
engine-info-bootstrap-port: Port of the engine-info service; each server on a node needs its own
engram-config: Placement and replication of DeepSeek-V4.1's Engram tables, as JSON
ep-dispatch-algorithm: How a token picks among the copies of an expert
ep-num-redundant-experts: Extra copies of experts to place across the EP ranks
ep-size: Ranks that the experts are spread over (expert parallelism)
eplb-algorithm: How the expert balancer places experts
eplb-min-rebalancing-utilization-threshold: Rebalance experts only while mean utilization, 0 to 1, is at most this
eplb-rebalance-layers-per-chunk: Layers whose experts move in one forward pass
eplb-rebalance-num-iterations: Steps between rebalancings of the experts
expert-balancedness-report-mode: Whether expert balance goes to the log, Prometheus, both or neither
expert-distribution-recorder-buffer-size: Records of expert use to keep; -1 keeps all
expert-distribution-recorder-mode: How the use of experts is recorded
experts-shared-outer-loras: Have all experts share the outer LoRA matrices; unset, it is detected
export-metrics-to-file: Write each request's performance figures to a file
export-metrics-to-file-dir: Folder for the files of --export-metrics-to-file
extra-metric-labels: Labels to add to the metrics, as JSON
fastapi-root-path: Path prefix under which a proxy exposes the server
file-storage-path: Where the backend stores files
flashinfer-a2a-dispatch-type: Number format of activations in FlashInfer's all-to-all
flashinfer-allreduce-fusion-backend: Turns on FlashInfer's fused all-reduce, with this backend
flashinfer-autotune-skip-ops: FlashInfer operations to leave untuned
flashinfer-mla-disable-ragged: Avoid the ragged prefill path in FlashInfer's MLA
flashinfer-mxfp4-moe-precision: Precision that FlashInfer's MXFP4 MoE computes in
flexkv-config-file: FlexKV's settings, in YAML or JSON
forward-hooks: Hooks to run in the model's forward pass, as JSON
forward-pass-metrics-ipc-name: ZMQ endpoint for per-pass metrics (hidden from the engine's help)
forward-pass-metrics-worker-id: Worker id in per-pass metrics (hidden from the engine's help)
fp4-gemm-backend: Kernels for NVFP4 matrix products
fp8-gemm-backend: Kernels for block-wise FP8 matrix products
fuseep-mode: Fused MoE operator on Ascend; 1 is for decode, 2 also for mixed serving
gated-launch-port: Wait before taking card memory, until /gate/activate is posted to this port
gc-freeze-on-idle-secs: Idle seconds after which garbage is collected and the survivors are frozen
gc-threshold: One to three thresholds for Python's garbage collector
gc-warning-threshold-secs: Warn of a garbage collection longer than this; 0 never warns
generation-tokens-buckets: Rule for the histogram bounds of answer lengths
gpu-id-step: Stride between the cards used; 2 takes 0, 2, 4 and so on
grammar-backend: Library that enforces structured output
grpc-http-sidecar-port: In gRPC mode, the HTTP port for metrics and profiling
grpc-mode: Speak gRPC rather than HTTP on --port; in 1.0 only with --encoder-only
grpc-port: Port for gRPC beside HTTP; needs SGLANG_RUST_SERVER=1
grpc-response-timeout-secs: Longest wait for each piece of a gRPC answer
help: List the flags, then exit
hf-chat-template-name: Which of a tokenizer's several chat templates to use
hi-engram-config: Settings of hierarchical Engram storage, as JSON
hicache-host-memory-fraction: Share of free host memory that all the ranks' host caches may take
hicache-host-memory-mode: Whether host memory is a cache tier or just a buffer on the way to storage
hicache-io-backend: How KV is copied between card and host
hicache-mem-layout: How KV is arranged in the host cache
hicache-ratio: Size of the host KV cache, as a multiple of the card's
hicache-size: Size of the host KV cache in GB; overrides --hicache-ratio
hicache-storage-backend: Store behind the host KV cache
hicache-storage-backend-extra-config: Further settings for that store, as JSON or @FILE
hicache-storage-head-partition: KV heads in a stored chunk with unified keys; the whole fleet must agree
hicache-storage-key-scheme: Whether stored KV is keyed by rank, or so that other topologies can reuse it
hicache-storage-layer-partition: Layers in a stored chunk with unified keys; the whole fleet must agree
hicache-storage-prefetch-policy: When to stop waiting for KV from storage
hicache-storage-prefetch-retry-max-attempts: Times a waiting request may ask storage again; 0 is never
hicache-storage-prefetch-retry-poll-interval: Scheduler passes before storage is asked again after a miss
hicache-write-policy: When KV is written to the lower cache tiers
hisparse-config: Settings of hierarchical sparse attention, as JSON
host: Address to listen on
http2-initial-connection-window-size: Bytes that an HTTP/2 connection may receive at first
http2-max-concurrent-streams: Streams allowed at once on an HTTP/2 connection
hybrid-cache-checkpoints-level: At which points the prefix cache saves a hybrid model's recurrent state
hybrid-kvcache-ratio: Did nothing any more; replaced by --swa-full-tokens-ratio
image-processor-backend: Implementation that prepares images
incremental-streaming-output: Stream only what is new, not the whole text so far
indexer-kv-cache-dtype: How the sparse-attention indexer's cache is quantized on Ascend
init-expert-location: Which rank holds which expert at the start
inkling2-loop-num-passes: Passes through the loop of a variable-loop Inkling-2 model
inkling2-loop-share-cache: Have all passes of an Inkling-2 loop share one KV cache
inkling2-tool-call-author-name-mode: Which tool-call header this Inkling-2 checkpoint writes
int8-mamba-ckpt-size: Slots for int8 Mamba states; unset, twice the live pool
is-embedding: Serve embeddings from a generative model
json-model-override-args: Changes to the model's config.json, as JSON
kda-dwdp-size: Former name of --dense-dwdp-size
keep-mm-feature-on-device: Leave processed media on the card, saving a copy to the host
kt-cpuinfer: CPU threads for KTransformers
kt-max-deferred-experts-per-token: Experts for each token that KTransformers may defer to the CPU
kt-method: Quantized format that KTransformers runs on the CPU
kt-num-gpu-experts: Experts that KTransformers keeps on the card
kt-threadpool-count: KTransformers thread pools, one for each NUMA node
kt-weight-path: Folder of quantized experts for KTransformers' AMX kernel
kv-cache-dtype: Number format of the KV cache; prefill and decode must agree
kv-canary: Watch the KV cache for corruption, and log it or stop
kv-canary-real-data: How much of the real KV data the corruption watch reads
kv-canary-sweep-interval: Steps between corruption checks of the whole KV pool
kv-events-config: Publish KV cache events for Dynamo, with these JSON settings
language-model-only: Load no media encoder and refuse media, leaving more memory for KV
language-only: Load just the language part of a vision-language model
layernorm-sp-min-tokens: Tokens that a pass must exceed for --enable-layernorm-sp to apply
limit-mm-data-per-request: Most images, videos and audio clips in a request, as JSON
linear-attn-backend: Kernels for linear attention (GDN and KDA)
linear-attn-decode-backend: Linear-attention kernels for decode only
linear-attn-prefill-backend: Linear-attention kernels for prefill only
linear-attn-verify-backend: Linear-attention kernels for verifying drafts only
linear-replayssm-cache-len: Decode steps that ReplaySSM buffers before it writes the state out
lm-head-vp-size: Cards that share out the LM head's vocabulary (DeepSeek-V4)
lmcache-config-file: LMCache's settings, in YAML
load-balance-method: How requests are dealt to data-parallel ranks
load-format: File format to read the weights from; dummy makes up random ones
load-publish-endpoint: Socket on which routers can follow this server's load
load-snapshot-publish-interval: Decode steps between load reports in shared memory
log-level: How much to log
log-level-http: How much the HTTP server logs; unset, as --log-level
log-requests: Log every request; --log-requests-level sets the detail
log-requests-format: Whether requests are logged as text or as JSON
log-requests-level: Detail of request logs, from 0 (metadata) to 3 (all input and output)
log-requests-target: Where request logs go, stdout or folders
log-schedule-decisions: Log which waiting requests each prefill pass picked
lora-backend: Kernels for LoRA adapters
lora-drain-wait-threshold: Seconds an adapter waits for a slot before a running one is drained
lora-eviction-policy: Former name of --device-lora-eviction-policy
lora-paths: Adapters to load, each as PATH, NAME=PATH or JSON
lora-strict-loading: Refuse an adapter with missing or mismatched weights
lora-target-modules: Layers that any adapter may change; unset, read from the adapters
lora-use-virtual-experts: Compute the LoRA of MoE layers through virtual experts
mamba-backend: Kernels for Mamba layers
mamba-cache-philox-rounds: Philox rounds for random rounding of Mamba states; 0 lets the backend pick
mamba-full-memory-ratio: Memory for Mamba states, relative to that for full-attention KV
mamba-max-states-per-path: Replaced by --hybrid-cache-checkpoints-level 2
mamba-radix-cache-strategy: How the prefix cache handles Mamba states
mamba-scheduler-strategy: Former name of --mamba-radix-cache-strategy
mamba-ssm-dtype: Number format of Mamba states; unset, the model's config decides
mamba-track-interval: How often decode records the Mamba state
max-device-loras: Adapter slots on the card, counting one for the base model
max-ep-size: Largest size that elastic EP may grow to
max-host-loras: Most adapters kept in host memory
max-loaded-loras: Former name of --max-host-loras
max-lora-chunk-size: Largest chunk for the csgmv LoRA backend
max-lora-rank: Highest adapter rank; unset, read from the adapters
max-loras-per-batch: Most adapters in one batch; replaced by --max-device-loras
max-mamba-cache-size: Upper limit on the cache of Mamba states
max-prefill-tokens: Most tokens in one prefill batch
max-queued-requests: Most requests left waiting; has no effect with PD
max-running-requests: Most requests worked on at once
max-running-requests-cap: A tighter limit on running requests that leaves memory sizing alone
max-total-tokens: Tokens that the KV pool holds; unset, as many as fit
media-url-max-file-size-mb: Largest media download in MiB; 0 is no limit
media-url-timeout: Seconds allowed for one media download
mem-fraction-static: Share of card memory for weights and KV cache; lower it when memory runs out
min-free-slots-delay: Admit new prefills only once this many request slots are free
mlx-enable-sampling: On MLX, sample tokens rather than always take the likeliest
mm-attention-backend: Attention kernels for the media encoder
mm-enable-dp-encoder: Run a whole media encoder on each TP rank, rather than split it
mm-feature-transport: How processed media passes between processes, by host or card memory
mm-global-cache-backend: Store behind --enable-mm-global-cache
mm-io-worker-num: Threads that load and decode media; 0 lets the model decide
mm-max-concurrent-calls: Most media preprocessing jobs at once
mm-per-request-timeout: Seconds allowed for a request's media
mm-preprocess-cache-size-mb: Host memory for caching preprocessed media; 0 turns it off
mm-process-config: Preprocessing settings for image, video and audio, as JSON
mm-processor-worker-num: Threads that preprocess media; 0 lets the model decide
model-checksum: Verify the model's files against a checksum file or a Hugging Face repository
model-config-parser: Which reader interprets the model's config
model-impl: Whose model code to run, such as SGLang's or Transformers'
model-loader-extra-config: Settings for the loader that --load-format picks, as JSON
model-path: Folder of the weights, or a Hugging Face repository
modelexpress-config: Settings for loading weights from peers with ModelExpress, as JSON
modelopt-checkpoint-restore-path: Load this ModelOpt checkpoint rather than quantize again
modelopt-checkpoint-save-path: Where to keep the checkpoint that ModelOpt quantizes
modelopt-export-path: Where to write the ModelOpt-quantized model in Hugging Face format
modelopt-quant: Scheme that NVIDIA ModelOpt quantizes to, such as fp8 or nvfp4
moe-a2a-backend: Library that carries tokens to experts on other ranks, such as deepep
moe-ascend-ops-config: Operators that the ascend_ops MoE uses for prefill and decode, as JSON
moe-dense-tp-size: TP size of a MoE model's dense MLPs, for when full TP cuts them too thin
moe-dp-size: Data-parallel size of the MoE layers
moe-runner-backend: Kernels that compute the experts
monokernel-backend: Replaced by --enable-amd-monokernel and --enable-nvidia-megakernel
mooncake-ib-device: RDMA devices for the Mooncake backend; unset, they are detected
msprobe-dump-config: Dump tensors with msProbe, as this JSON file says
multi-item-scoring-delimiter: Token that separates the items when several are scored in one sequence
nccl-port: Port on which the ranks set up communication; unset, a random one
nnodes: Machines that this server spans
node-rank: This machine's number among them, from 0
nsa-decode-backend: Former name of --dsa-decode-backend
nsa-prefill-backend: Former name of --dsa-prefill-backend
nsa-prefill-cp-mode: How DeepSeek-V3.2's prefill splits tokens; replaced by --cp-strategy
num-continuous-decode-steps: Decode steps run between schedulings; has no effect in 1.0
num-reserved-decode-tokens: Tokens of KV set aside for the answer when a request is admitted
numa-node: NUMA node of each worker process, in order; unset, they are detected
offload-group-size: Layers that make one group for offloading
offload-mode: How layers are offloaded
offload-num-in-group: Layers of each group that leave the card
offload-prefetch-step: How far ahead offloaded layers are fetched back
optimistic-prefill-attempts: Prefill passes tried without waiting for decode's handshake
optimistic-prefill-retries: Prefill retries made without waiting for decode's handshake
otlp-service-name: Name of this service in traces
otlp-traces-endpoint: IP:PORT of the collector that receives traces
page-size: Tokens in one page of the KV cache; prefill and decode must agree
paged-experts-enable-disk: Keep paged experts on disk too, for later starts
paged-experts-host-memory-gb: Pinned host memory for paged experts, in GiB
paged-experts-num-resident: Experts of each layer that stay on the card, or auto
pdmux-config-path: Settings file for --enable-pdmux
piecewise-cuda-graph-compiler: Former name of --cuda-graph-tc-compiler
piecewise-cuda-graph-max-tokens: Most tokens in a prefill graph; replaced by --cuda-graph-max-bs-prefill
piecewise-cuda-graph-tokens: Token counts of the prefill graphs; replaced by --cuda-graph-bs-prefill
ple-offload-backend: Whether Qwen4's offloaded n-gram table lies in pinned memory or in a file
ple-offload-dir: Folder for Qwen4's n-gram table when it is a file
ple-offload-embedding: Move Qwen4's n-gram embeddings to host memory
port: Port to listen on
pp-async-batch-depth: Depth of asynchronous batches in the pipeline
pp-max-micro-batch-size: Largest micro-batch in the pipeline
pp-size: Stages that the layers are split into (pipeline parallelism)
pre-warm-nccl: Set up NCCL or RCCL at start, so that the first requests do not wait
preferred-sampling-params: Sampling settings to advertise in /get_model_info, as JSON
prefill-attention-backend: Attention kernels for prefill only; overrides --attention-backend
prefill-cp-mode: How context-parallel prefill splits tokens; replaced by --cp-strategy
prefill-decode-interval: Decode rounds between one prefill batch and the next
prefill-decode-interval-min-bs: Running requests below which --prefill-decode-interval is ignored
prefill-delayer-fill-ratio: When coalescing, how full the chunks must be for prefill to start
prefill-delayer-forward-passes-buckets: Histogram bounds for the passes that a prefill was held
prefill-delayer-kv-high-watermark: When coalescing, the KV usage at which prefill starts at once
prefill-delayer-max-delay-ms: Longest that a prefill is held for the queue to fill
prefill-delayer-max-delay-passes: Most forward passes that a prefill is held
prefill-delayer-mode: Whether prefill is held by slot and queue triggers, or coalesced across ranks
prefill-delayer-queue-min-ratio: Hold prefill until the queue is this share of the running requests
prefill-delayer-stall-ticks: When coalescing, passes without new work after which prefill starts
prefill-delayer-token-usage-low-watermark: Low mark of KV usage for the prefill delayer
prefill-delayer-ttft-ticks: When coalescing, the most passes that a ready group is held
prefill-delayer-wait-seconds-buckets: Histogram bounds for the seconds that a prefill was held
prefill-kv-cache-dequant-dtype: Format in which prefill reads an NVFP4 KV cache
prefill-max-requests: Most requests in one prefill batch
prefill-only-disable-kv-cache: Allocate no KV cache on a server that only embeds
prefill-round-robin-balance: Had no effect from 0.5.9 at the latest; leave it out
priority-scheduling-preemption-threshold: Lead in priority that a request needs to evict a running one
prompt-tokens-buckets: Rule for the histogram bounds of prompt lengths
qsa-indexer-dtype: Number format of the QSA indexer's cache (Qwen4-Exp)
quantization: Scheme that the weights are quantized with
quantization-param-path: JSON file of scale factors for an FP8 KV cache
quantize-and-serve: Quantize with ModelOpt at start and serve the result; meant for trials
radix-cache-backend: A registered prefix cache to use in place of the built-in ones
radix-eviction-policy: Which prefixes leave the cache first
radix-eviction-policy-config: Parameters of the eviction policy, as JSON
random-seed: Seed for random numbers
reasoning-parser: Separates a model's thinking from its answer; name the model's format
record-nolora-graph: Also capture graphs without LoRA, for batches that use no adapter
remote-instance-weight-loader-backend: How weights are copied from a running server
remote-instance-weight-loader-seed-instance-ip: Address of the running server to copy weights from
remote-instance-weight-loader-seed-instance-service-port: Port of the running server to copy weights from
remote-instance-weight-loader-send-weights-group-ports: Ports that carry the weights from the running server
remote-instance-weight-loader-start-seed-via-transfer-engine: Offer this server's weights to others by transfer engine
retraction-policy: Which requests give way when the KV cache fills in decode
return-aux-hidden-state-layer-ids: Layers whose hidden states --enable-return-aux-hidden-states captures
return-hidden-states-mode: Whether requests may ask for the last hidden state only, or for all
return-input-ids: Put the prompt's token ids in every chat answer
return-output-ids: Put the generated token ids in every chat answer
revision: Branch, tag or commit of the model
rl-on-policy-target: Trainer whose numerics must be matched, for on-policy RL
rl-quant-profile: FlashRL's quantization profile, for --load-format flash_rl
sampling-backend: Which sampling kernels to run
sampling-defaults: Take default sampling settings from the model, or use OpenAI's
sampling-mask-max-tokens: Largest sampling mask returned; a request that exceeds it is aborted
schedule-conservativeness: Caution in admitting requests; raise it if many are retracted
schedule-low-priority-values-first: Make smaller numbers the higher priority
schedule-policy: Order in which waiting requests are taken
scheduler-recv-interval: Steps between the scheduler's polls for requests; more is cheaper
served-model-name: Name that clients use for the model
shared-experts-dwdp-size: Ranks that each hold part of the shared experts and gather them (Kimi-K3)
shared-experts-tp-size: TP size of the shared experts (Kimi-K3, Ergo); must divide attention's
shortest-prefill-aging-factor: How fast a long prompt moves up under shortest-prefill-first
show-time-cost: Print the time spent in marked code; dropped because it did nothing
sidecar: Python module to run beside the gRPC server
sidecar-args: Arguments for the sidecar, as a JSON list
skip-server-warmup: Send no warm-up request at start
skip-tokenizer-init: Load no tokenizer; requests must send token ids
sleep-on-idle: Use less CPU while there are no requests
sm-group-num: Groups that the card's multiprocessors are divided into
soft-watchdog-timeout: Seconds a batch may take before debugging data is dumped, without a crash
spec-trace-dir: Where traces of decoupled speculation go
speculative-accept-threshold-acc: Below 1, makes draft tokens likelier to be accepted
speculative-accept-threshold-single: Probability above which a draft token is accepted outright
speculative-adaptive: Vary the number of draft steps with the acceptance rate
speculative-adaptive-config: JSON file that tunes adaptive speculation
speculative-algorithm: Method of speculative decoding, such as EAGLE, NEXTN or NGRAM
speculative-attention-mode: Whether speculation uses prefill's attention kernels or decode's
speculative-dflash-block-size: Tokens that DFLASH verifies at once
speculative-dflash-draft-window-size: Former name of --speculative-draft-window-size
speculative-dfly-block-size: Tokens that DFLY verifies at once, the bonus token included
speculative-domino-candidate-pool-size: Candidate tokens that Domino scores; 0 is the whole vocabulary
speculative-draft-attention-backend: Attention kernels for the draft model
speculative-draft-kv-cache-dtype: Number format of the draft model's KV cache
speculative-draft-load-format: File format of the draft's weights; unset, as --load-format
speculative-draft-model-path: Folder of the draft model, or a Hugging Face repository
speculative-draft-model-quantization: Scheme that the draft model is quantized with
speculative-draft-model-revision: Branch, tag or commit of the draft model
speculative-draft-sink-size: Opening tokens that the draft sees besides its sliding window
speculative-draft-window-size: Recent tokens that the draft model attends to
speculative-dsa-topk-backend: Top-k kernel in the draft's sparse-attention indexer
speculative-dspark-align-verify-tokens-to-graph-tier: Have DSPARK verify more tokens where the graph would hold padding
speculative-dspark-block-size: Tokens that DSPARK drafts at once
speculative-dspark-confidence-sts-path: JSON file that calibrates DSPARK's confidence at each position
speculative-dspark-lm-head-dtype: Quantized format in which DSPARK's draft uses the main LM head
speculative-dspark-sps-table-path: JSON file of measured costs for DSPARK's verify scheduler
speculative-eagle-topk: Candidates that EAGLE keeps at each draft step
speculative-enable-w4a4-mxfp4-megamoe: Run the draft's MegaMoE with 4-bit weights and activations
speculative-moe-a2a-backend: Library that carries the draft's tokens to its experts
speculative-moe-runner-backend: Kernels that compute the draft's experts
speculative-ngram-branch-length: Length of a branch in n-gram speculation
speculative-ngram-capacity: Size of the n-gram cache
speculative-ngram-external-corpus-max-tokens: Refuse to start if the n-gram corpus has more tokens than this
speculative-ngram-external-corpus-path: JSONL file of text to draw n-gram drafts from
speculative-ngram-external-sam-budget: Draft nodes kept for matches in the outside corpus
speculative-ngram-match-type: How the n-gram tree is searched
speculative-ngram-max-bfs-breadth: Widest search of the n-gram tree
speculative-ngram-max-match-window-size: Longest run of tokens matched in n-gram speculation
speculative-ngram-max-trie-depth: Depth limit of the n-gram tree
speculative-ngram-min-bfs-breadth: Narrowest search of the n-gram tree
speculative-ngram-min-match-window-size: Shortest run of tokens matched in n-gram speculation
speculative-num-draft-tokens: Draft tokens verified in one pass
speculative-num-steps: Steps that the draft model runs ahead
speculative-skip-dp-mlp-sync: Save one sync between ranks when speculating under DP attention
speculative-token-map: File with the draft model's reduced vocabulary
speculative-use-block-verification: Verify a draft as a block rather than token by token
speculative-use-rejection-sampling: Verify drafts by rejection sampling; top-k must be 1
ssl-ca-certs: File of certificate authorities for TLS
ssl-certfile: The server's TLS certificate
ssl-keyfile: The server's TLS private key
ssl-keyfile-password: Passphrase of the TLS private key
startup-weight-load-mode: Whether weights load before graph capture or during it
stream-interval: Tokens in each streamed piece; fewer is smoother, more is faster
stream-output: Stream only what is new; replaced by --incremental-streaming-output
stream-response-default-include-usage: Report token usage in streams, even unasked
strip-thinking-cache: Cache only the prompt of a reasoning request, not its output
swa-full-tokens-ratio: KV tokens of a sliding-window layer, as a share of a full layer's
swa-prefix-tails: Cached prefixes that the sliding-window pool has room for (DeepSeek-V4)
tbo-token-distribution-threshold: Imbalance at which two-batch overlap becomes two-chunk overlap; 0 is never
tokenizer-backend: Tokenizer library; fastokens is quicker, and installed separately
tokenizer-metrics-allowed-custom-labels: Metric labels that requests may set
tokenizer-metrics-custom-labels-header: HTTP header in which requests send metric labels
tokenizer-mode: Which kind of tokenizer to load; auto prefers the fast one
tokenizer-path: Where the tokenizer is, if not with the model
tokenizer-worker-num: How many tokenizer workers to run
tool-call-parser: Turns a model's output into tool calls; name the model's format
tool-server: Tool servers for the model, as URLs with commas between, or demo
torch-compile-max-bs: Largest batch that torch.compile handles
torchao-config: Quantize with torchao to this scheme, such as int8wo (experimental)
tp-size: Cards that each layer is split across (tensor parallelism)
trace-modules: Parts to trace, among request, mooncake and hicache
training-free-loop: Run a range of layers several times over, as this JSON says
triton-attention-num-kv-splits: Pieces that Triton's decode kernel cuts KV into; more suits long contexts
triton-attention-reduce-in-fp32: Sum Triton attention in FP32; dropped because it did nothing
triton-attention-split-tile-size: Fixed size of Triton's KV pieces, for repeatable output
trust-mm-content-hashes: Believe the hashes that requests give for their media
trust-remote-code: Run the Python code that comes with the model
trust-request-chat-template: Run chat templates sent by clients; only if all are trusted
uniboost-gamma: Under the uniboost policy, high favours arrival order and low favours short jobs
unified-cache-external-linker-backend: Outside KV store that the prefix cache links to
unified-cache-external-linker-config: Settings for that link, as JSON
uno-lora-path: LoRA checkpoint that UNO drafts with
uocr-doc-page-window: Pages that Unlimited-OCR transcribes in one window
uocr-doc-split: Have Unlimited-OCR read documents in windows of pages, approximately
uocr-max-page-tokens: Most tokens that Unlimited-OCR writes for a page; 0 is no limit
use-ray: Run the schedulers as Ray actors
uvicorn-access-log-exclude-prefixes: Paths to keep out of the access log, such as /health
warmups: Named warm-up routines to run before serving, with commas between
watchdog-timeout: Seconds a batch may take before the server kills itself
watermark-algorithm: Method of watermarking text
watermark-config: Watermark keys and settings, as JSON or a file
weight-cache-mode: Whether weights come from disk or from a daemon that holds them on the card
weight-cache-socket: Unix socket of the weight daemon
weight-cache-timeout: Seconds to wait for the weight daemon
weight-cache-transport: How the weight daemon shares card memory with servers
weight-loader-disable-mmap: Read safetensors files rather than map them
weight-loader-drop-cache-after-load: Drop each weight file from the page cache once it is loaded
weight-loader-prefetch-checkpoints: Have ranks share the first read of the weights; helps on NFS and Lustre
weight-loader-prefetch-num-threads: Threads on each rank that read weights ahead
weight-version: Label for this version of the weights
