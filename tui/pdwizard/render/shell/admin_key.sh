# The key of the router's admin routes. Under systemd no keeper has made one, and nobody needs to know it.
: "${PDWIZARD_ADMIN_KEY:=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')}"
