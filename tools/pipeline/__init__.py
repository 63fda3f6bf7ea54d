"""What the runners share: offload-test-suite's pipeline files, their results, and the exit statuses."""
