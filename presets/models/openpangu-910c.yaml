format: 1
hardware: 910c
engine: omni-infer
published:
  image: omni-ci/omniinfer-a3-arm:release_1.2.1.post1-202607241407-vllm
engine_version: 1.2.1.post1
source: The openPangu 2.0 deployment guide, and omni-ai-npu/omni-infer @20592cca, tools/ansible
requires:
  - Atlas A3
  - the omniinfer-a3-arm image
  - a checkout of omni-infer
  - Ansible on the machine that deploys
  - BF16 weights at the same path on every host
packages:
  omni-npu: 0.2.0
  vllm: 0.14.0+empty
  tiktoken: 0.13.0
  tokenizers: 0.22.2
  torch: 2.9.0
  torch-npu: 2.9.0.post3.dev20260522
  transformers: 4.57.6
flags: {global-port-base: 8000, base-api-port: 9000}
env: # The playbook's `environment` block. A value that you have filled in there wins over these.
  LOG_PATH: /data/omni-infer/logs
  MODEL_LEN_MAX_PREFILL: 524288
  MODEL_LEN_MAX_DECODE: 524288
  LOG_PATH_IN_EXECUTOR: /tmp/omni-infer-logs
  CODE_PATH: /nonexistent/code # Only for sync_code, which pdwizard never runs.
  KV_CONNECTOR: LLMDataDistConnector
  DOCKER_NAME_P: docker_p
  DOCKER_NAME_D: docker_d
  DOCKER_NAME_C: docker_c
  SCRIPTS_PATH: /tmp/scripts_path
  DECODE_TENSOR_PARALLEL_SIZE: 1
roles:
  prefill: {}
  decode: {processes: 16}
  router:
    flags: {proxy-port: 7000}

variants:
  openpangu-2.0-flash-910c-1p1d:
    model: openPangu-2.0-Flash
    summary: BF16, 1P1D, omni-infer
    model_path: /data/models/openPangu-2.0-Flash
    playbook: tools/ansible/92B/omni_infer_server_template_performance1P1D_92B_bf16_open.yml
    env: {SERVED_MODEL_NAME: openPangu-2.0-Flash}
  openpangu-2.0-pro-910c-2p1d:
    model: openPangu-2.0-Pro
    summary: BF16, 2P1D, omni-infer
    model_path: /data/models/openPangu-2.0-Pro
    playbook: tools/ansible/505B/omni_infer_server_template_performance2P1D_505B_bf16_open.yml
    env: {SERVED_MODEL_NAME: openPangu-2.0-Pro, ENABLE_PREFIX_CACHING: "True"}
    roles:
      prefill: {instances: 2, nodes: 2}
      decode: {nodes: 4}
