package cli

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/langid/full"
)

func TestThresholdsInEveryForm(t *testing.T) {
	want := map[string]float64{"pt": 0.9, "zh-Hans": 0.5, "zh-Hant": 0.25}
	for name, content := range map[string]string{
		"plain.txt":   "# tuned in May\npt 0.9\n\nzh-Hant\t.25 # first\nzh  0.5",
		"windows.csv": "\uFEFFlang,min\r\npt_BR,0.9\r\nZH,0.5\r\nzh-hant,0.25\r\n",
		"german.csv":  "Language;Threshold\npt;0,9\nzh;0,5\nzh-Hant;0,25\n",
		"comma.txt":   "pt;0,9\nzh=0,5\n\"zh-Hant\",\"0,25\"\n",
		"summary.tsv": "Chosen in May\n\nrecords\tlanguage\tthreshold\n9\tpt\t0.9\n1\tund\t0\n2\ten\t\n3\tzh\t0.5\n4\tzh-Hant\t0.25\n",
		"rows.json":   `[{"language":"pt","threshold":0.9},{"language":"zh","threshold":5e-1},{"language":"zh-Hant","threshold":0.25}]`,
		"object.json": `{"pt": 0.9, "zh": 0.5,` + "\n" + `"zh-Hant":0.25}`,
		"locales.txt": "pt_BR.UTF-8@euro 0.9\nzh 0.5\nzh_CN@hant 0.25\n",
		"twice.yaml":  "pt: 0.9\npt-PT: 0.90\nzh: 0.5\nzh-Hant: 0.25\n",
	} {
		recordstest.InTempDir(t, name, content)
		got, err := readThresholds(name, full.Detector())
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(name, diff, err)
		}
	}
}

func TestBadThresholdsNameTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"de 0.5\nen 90":       `t.txt:2: the threshold "90" is not a number from 0 to 1`,
		"en NaN":              `t.txt:1: the threshold "NaN"`,
		"de 0.5\nen":          "t.txt:2: write a tag and a number",
		"english! 0.5":        "t.txt:1: write a tag and a number",
		"de 0.5\nqqq 0.5":     "t.txt:2: ",
		"en 0.5\nen_GB 0.6\n": "t.txt:2: en has another threshold at t.txt:1",
		"# nothing\n":         "t.txt has no thresholds",
	} {
		recordstest.InTempDir(t, "t.txt", content)
		_, err := readThresholds("t.txt", full.Detector())
		recordstest.WantError(t, err, want)
	}
}
