# For promtool, against the rule in docs/server.md. Traffic changes after a day.
rule_files: [rules.yml]
evaluation_interval: 10m
tests:
  - interval: 10m
    input_series:
      # From 5% of words unseen to 30%.
      - {series: 'gramsift_words_total{model="drifting"}', values: 0+1000x170}
      - {series: 'gramsift_unseen_words_total{model="drifting"}', values: 0+50x144 7500+300x25}
      # Always 30%.
      - {series: 'gramsift_words_total{model="steady"}', values: 0+1000x170}
      - {series: 'gramsift_unseen_words_total{model="steady"}', values: 0+300x170}
      # From 5% to 30%, of too few words to tell.
      - {series: 'gramsift_words_total{model="quiet"}', values: 0+20x170}
      - {series: 'gramsift_unseen_words_total{model="quiet"}', values: 0+1x144 150+6x25}
    alert_rule_test:
      - {eval_time: 24h, alertname: GramsiftTrafficHasDrifted, exp_alerts: []}
      - eval_time: 26h
        alertname: GramsiftTrafficHasDrifted
        exp_alerts:
          - exp_labels: {model: drifting}
            exp_annotations: {summary: drifting has never seen 30% of the words that it is sent}
