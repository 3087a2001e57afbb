# A small playbook in the structure of omni-infer's: its environment block, script variables, tags, container names and
# log files. The servers that it starts are simulated; nginx is real.
- name: a simulated omni-infer
  hosts: all
  any_errors_fatal: true
  gather_facts: false

  environment:
    LOG_PATH: "/path/to/server/log/"
    MODEL_PATH: "/path/to/model/weights/" # The same on every host.
    SERVED_MODEL_NAME: "pangu"
    DOCKER_IMAGE_ID: "image_name:image_tag"
    DOCKER_NAME_P: "docker_p"
    DOCKER_NAME_D: "docker_d"
    DOCKER_NAME_C: "docker_c"

  vars:
    # The hosts expand these. Reading them from ansible_env needs facts, which cost more than all the tasks.
    names: {DOCKER_NAME_P: "${DOCKER_NAME_P}", DOCKER_NAME_D: "${DOCKER_NAME_D}", DOCKER_NAME_C: "${DOCKER_NAME_C}"}
    containers:
      P: "{{ names.DOCKER_NAME_P }}_{{ inventory_hostname }}"
      D: "{{ names.DOCKER_NAME_D }}_{{ inventory_hostname }}"
      C: "{{ names.DOCKER_NAME_C }}_{{ inventory_hostname }}"
    letter: "{{ group_names | intersect(['P', 'D', 'C']) | first }}"
    container: "{{ containers[letter] }}"

    run_vllm_server_prefill_cmd: |
      #!/bin/bash
      . ~/.bashrc
      export GREETING=hello
      omni_launcher {{ ansible_host }} {{ api_port }} {{ 1 if ansible_host == host_ip else 0 }} \
        ${LOG_PATH}/{{ inventory_hostname }} > ${LOG_PATH}/{{ inventory_hostname }}/run_prefill.log 2>&1 &

    run_vllm_server_decode_cmd: |
      #!/bin/bash
      . ~/.bashrc
      omni_launcher {{ ansible_host }} {{ api_port }} {{ ascend_rt_visible_devices.split(',') | length }} \
        ${LOG_PATH}/{{ inventory_hostname }} > ${LOG_PATH}/{{ inventory_hostname }}/run_decode.log 2>&1 &

    run_proxy_cmd: |
      #!/bin/bash
      pkill -KILL -x nginx
      cat > /tmp/proxy.conf <<END
      user root;
      pid /tmp/proxy.pid;
      events {}
      http {
        access_log ${LOG_PATH}/{{ inventory_hostname }}/nginx_access.log;
        {% for kind in ('client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi') %}{{ kind }}_temp_path /tmp/{{ kind }};{% endfor %}

        upstream decode {
          {% for host in groups.D %}server {{ hostvars[host].ansible_host }}:{{ hostvars[host].api_port }};{% endfor %}

        }
        server {
          listen $PROXY_NODE_PORT;
          location /v1 { proxy_pass http://decode; }
        }
      }
      END
      nginx -c /tmp/proxy.conf -e ${LOG_PATH}/{{ inventory_hostname }}/nginx_error.log

  tasks:
    - name: Replace the container.
      shell: |
        docker rm --force --time 0 {{ container }}
        mkdir -p $LOG_PATH/{{ inventory_hostname }}
        docker run -d --name {{ container }} --network host -v $LOG_PATH:$LOG_PATH -v $MODEL_PATH:$MODEL_PATH \
          -e LOG_PATH=$LOG_PATH -e PROXY_NODE_PORT={{ node_port }} --entrypoint bash $DOCKER_IMAGE_ID \
          -c 'while :; do sleep 3600 & wait; done' >/dev/null 2>&1
      tags: run_docker

    - name: Kill by name.
      shell: docker exec {{ container }} pkill -KILL -f 'python|raylet' || true
      when: letter != 'C'
      tags: stop_server

    - name: Start it, and do not wait.
      command:
        argv:
          - docker
          - exec
          - --detach
          - "{{ container }}"
          - bash
          - -c
          - "{{ run_proxy_cmd if letter == 'C' else run_vllm_server_prefill_cmd if letter == 'P' else run_vllm_server_decode_cmd }}"
      tags:
        - run_server
        - run_proxy

    - name: Stand for sync_code, which runs when no tag is given.
      fail: {msg: the playbook was run without tags}
