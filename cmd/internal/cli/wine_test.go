//go:build wine

package cli

import _ "github.com/gramsift/gramsift/internal/testenv" // which makes up for what Wine lacks
