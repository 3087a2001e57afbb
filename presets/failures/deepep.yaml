# DeepEP, which sends tokens to the experts on other ranks.
format: 1
failures:
  - id: deepep-dispatch-tokens
    patterns: [assertion ... <= num_max_dispatch_tokens_per_rank, assertion ... num_max_dispatch_tokens_per_rank >=]
    cause: A rank's batch holds more tokens than DeepEP's low-latency buffers were sized for.
    fix:
      - >-
        Keep the largest batch on a rank, draft tokens included, within DeepEP's limit. Prefill batches are too large
        for low-latency mode.
      - for: [sglang]
        text: >-
          Raise SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK (128 by default, 1024 at most), or lower
          --cuda-graph-max-bs and --max-running-requests. Where prefill runs, use --deepep-mode normal or auto, or a
          small --chunked-prefill-size.
      - for: [vllm]
        text: Lower --max-num-seqs and --max-num-batched-tokens.
      - for: [ascend]
        text: A higher limit needs a larger HCCL_BUFFSIZE.
    source:
      - https://github.com/NVIDIA/srt-slurm/issues/44
      - sgl-project/sgl-kernel-npu csrc/deepep/deep_ep.cpp
      - sgl-project/sglang python/sglang/srt/layers/moe/token_dispatcher/deepep.py

  - id: deepep-token-limit
    from: [sglang]
    patterns: [assert self.num_max_dispatch_tokens_per_rank <=]
    cause: SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK is above what DeepEP allows.
    fix: Set it to 1024 or less, and lower --max-running-requests to fit.
    source: [sgl-project/sglang python/sglang/srt/layers/moe/token_dispatcher/deepep.py]

  - id: deepep-long-batch
    from: [ascend]
    patterns:
      - num_tokens ( ... ) must not exceed the configured capacity
      - per_round_tokens ( ... ) must be in the range
      - must not exceed MAX_TOTAL_TOKENS
      - assertion error ... roundSet == tokensSet
    cause: >-
      A prefill batch is longer than DeepEP's normal mode is set up for, or its two settings for long batches are not
      valid. By default it takes 8192 tokens a rank.
    fix:
      - >-
        Set both DEEPEP_NORMAL_LONG_SEQ_ROUND (1 to 256) and DEEPEP_NORMAL_LONG_SEQ_PER_ROUND_TOKENS (32 to 8192). Their
        product must cover the batch, and be at most 131072.
      - for: [sglang]
        text: Or lower --chunked-prefill-size and --max-prefill-tokens.
    source: [sgl-project/sgl-kernel-npu csrc/deepep/deep_ep.cpp, sgl-project/sgl-kernel-npu python/deep_ep/README.md]

  - id: deepep-timeout
    level: symptom
    patterns:
      - "deepep error: cpu recv timeout"
      - "deepep error: timeout (dispatch cpu)"
      - deepep timeout check failed
      - deepep timeout for dispatch
    cause: >-
      DeepEP waited in vain for another rank. That rank crashed or is still compiling kernels, or the network between
      the ranks is down.
    fix: >-
      Look for an earlier error on every rank. If kernels were being compiled, start again with their cache kept.
      Otherwise test the RDMA network between the nodes.
    may_be_fabric: true
    source:
      - https://github.com/sgl-project/sglang/issues/15598
      - https://github.com/sgl-project/sglang/issues/6701
      - https://github.com/deepseek-ai/DeepEP/issues/424

  - id: deepep-missing
    patterns:
      - "error: deepep is not installed"
      - "error: deepep is not available"
      - "ModuleNotFoundError: No module named 'deep_ep"
      - installed deepep normal dispatch does not support
      - "ImportError: cannot import name ... from 'deep_ep"
    cause: DeepEP is asked for, but it is missing, fails to import, or is older than the engine needs.
    fix:
      - >-
        python3 -c 'import deep_ep' shows the reason. Use an image with the DeepEP that is built for this card and this
        release.
      - for: [sglang, ascend]
        text: >-
          It comes from sgl-kernel-npu. If only deep_ep_cpp is not found, link deep_ep/deep_ep_cpp*.so into
          site-packages.
      - for: [sglang]
        text: Or leave out --moe-a2a-backend deepep.
    source:
      - sgl-project/sglang python/sglang/srt/layers/moe/token_dispatcher/deepep.py
      - sgl-project/sgl-kernel-npu python/deep_ep/README.md

  - id: deepep-dispatch-type
    from: [ascend]
    patterns:
      - is not supported on this device, please use int8 or bf16
      - "Error: ... npu does not support ... deepep_dispatcher_output_dtype"
    cause: DeepEP was asked to send tokens in a number format that this chip lacks. A2 and A3 send int8 or bf16.
    fix:
      - Use W8A8 or BF16 weights, and dispatch in the same type.
      - for: [sglang]
        text: Set --deepep-dispatcher-output-dtype bf16 or, in older releases, SGLANG_DEEPEP_BF16_DISPATCH=1.
    source:
      - sgl-project/sgl-kernel-npu csrc/deepep/deep_ep.cpp
      - sgl-project/sglang python/sglang/srt/layers/moe/token_dispatcher/deepep.py
