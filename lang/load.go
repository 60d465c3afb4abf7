package lang

import (
	"github.com/houserule-dev/houserule/lang/internal/check"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// An attempt is what came of combining and checking some files.
type attempt struct {
	game   *layers.Game
	model  *model.Ruleset
	plan   layers.Plan
	report *syntax.Report
	err    error
	loads  int // how often the files were read for it
}

// load combines and checks some files, with as much as fits of what their built-in game has gained.
func load(source layers.Source, config check.Config) attempt {
	result := loadOnce(source, config)
	if result.game == nil {
		return result
	}
	loads := 1
	plan, needed := layers.Reconcile(source, result.game, result.report, len(config.Settings) > 0, func(game *layers.Game, report *syntax.Report) {
		loads++
		_, _ = check.Ruleset(game, check.Config{}, report) // only the report matters
	})
	if needed {
		source.Plan = plan
		result = loadOnce(source, config)
	}
	result.loads = loads
	return result
}

func loadOnce(source layers.Source, config check.Config) attempt {
	result := attempt{plan: source.Plan, report: &syntax.Report{}, loads: 1}
	result.game, result.err = layers.Load(source, result.report)
	isPointless := result.report.Muted() && config.Info == nil // since nothing that it found would be shown
	if result.game != nil && !isPointless {
		result.model, result.err = check.Ruleset(result.game, config, result.report)
	}
	return result
}
