package records

import (
	"fmt"
	"iter"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// tableParts returns the files of a folder that are the parts of a table, or nil if it
// is a folder of texts. The format may be "", for that of each file's extension.
func tableParts(dir string, files []document, format batch.Format) (parts []*input, err error) {
	isText := format == batch.Text || format == batch.FastText
	for _, file := range files {
		inside, _ := filepath.Rel(dir, file.path)
		folders := strings.Split(filepath.Dir(inside), string(filepath.Separator))
		if slices.Contains(folders, "_delta_log") {
			return nil, fmt.Errorf("%s is a Delta table, whose files include rows that were deleted; export it as plain Parquet", dir)
		}
		if !isText && (isNote(filepath.Base(inside)) || slices.Contains(folders, "_temporary") || slices.Contains(folders, "_spark_metadata")) {
			continue
		}
		own, partitions := formatOf(file.path), partitionsOf(folders)
		isLabelledText := own == batch.JSON && file.label != "" && partitions == nil
		if format == "" && (own == "" || isLabelledText) {
			return nil, nil
		}
		if !isText && own != batch.WARC && format != batch.WARC {
			file.partitions = partitions
		}
		parts = append(parts, file.input)
	}
	typePartitions(parts)
	return parts, nil
}

// isNote knows the files that tools and publishers put beside the parts of a table.
func isNote(name string) bool {
	name = strings.ToLower(name)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	if formatOf(name) == "" {
		return name[0] == '_' || slices.Contains([]string{"readme", "license", "licence"}, stem)
	}
	return name == "dataset_info.json" || name == "dataset_infos.json"
}

// partitionsOf reads folder names such as year=2026, as Hive, Spark and pyarrow write them.
func partitionsOf(folders []string) (partitions []batch.Partition) {
	unescape := func(text string) string {
		if unescaped, err := url.PathUnescape(text); err == nil {
			text = unescaped
		}
		return strings.ToValidUTF8(text, "\uFFFD")
	}
	for _, folder := range folders {
		name, value, ok := strings.Cut(folder, "=")
		if !ok || name == "" {
			continue
		}
		partition := batch.Partition{Name: unescape(name), Value: batch.PlainValue(unescape(value))}
		if value == "__HIVE_DEFAULT_PARTITION__" {
			partition.Value = batch.Value{Kind: batch.Null}
		}
		partitions = slices.DeleteFunc(partitions, func(outer batch.Partition) bool { return outer.Name == partition.Name })
		partitions = append(partitions, partition)
	}
	return partitions
}

// typePartitions makes numbers of a column if all its values are integers. 01 is not one.
func typePartitions(parts []*input) {
	hasText := map[string]bool{}
	for _, part := range parts {
		for _, p := range part.partitions {
			if number, _ := strconv.ParseInt(p.Value.Raw, 10, 64); p.Value.Kind != batch.Null && strconv.FormatInt(number, 10) != p.Value.Raw {
				hasText[p.Name] = true
			}
		}
	}
	for _, part := range parts {
		for i, p := range part.partitions {
			if p.Value.Kind != batch.Null && !hasText[p.Name] {
				part.partitions[i].Value.Kind = batch.Number
			}
		}
	}
}

// addedPartitions yields the partitions of a record's file, but for those that the
// record has as columns of its own.
func addedPartitions(l *batch.Layout, keys []string) iter.Seq[batch.Partition] {
	return func(yield func(batch.Partition) bool) {
		for _, p := range l.Partitions {
			isOwn := slices.Contains(keys, p.Name) || slices.Contains(l.Fields, p.Name) || slices.Contains(l.Header, p.Name)
			if !isOwn && !yield(p) {
				return
			}
		}
	}
}
