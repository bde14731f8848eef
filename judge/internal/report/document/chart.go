package document

// A Chart is the data of a picture, which only some media can show. It is a
// TimesChart, RatioChart, LimitsChart or GrowthChart. Times are in milliseconds.
type Chart interface {
	Block
	// Name tells the chart from the document's others, as far as users' names do.
	Name() (kind ChartKind, subject string)
}

// A ChartKind is a word for a type of chart.
type ChartKind string

// ChartKinds lists them all.
var ChartKinds = []ChartKind{timesKind, ratioKind, limitsKind, growthKind}

const (
	timesKind  ChartKind = "times"
	ratioKind  ChartKind = "ratio"
	limitsKind ChartKind = "limits"
	growthKind ChartKind = "growth"
)

// A TimesChart sets the time of each run against its limit.
type TimesChart struct {
	Problem string
	Rows    []TimesRow
}

// A TimesRow holds the runs of one solution.
type TimesRow struct {
	Solution string
	Runs     []TimedRun
}

// A TimedRun is one solution's run on one case.
type TimedRun struct {
	Case, Verdict string
	Tone          Tone
	Time, Limit   float64
}

func (c TimesChart) Name() (ChartKind, string) { return timesKind, c.Problem }
func (c TimesChart) empty() bool               { return len(c.Rows) == 0 }

// A RatioChart shows a solution's times as multiples of its baseline's.
type RatioChart struct {
	Solution, Baseline string
	Rows               []RatioRow
}

// A RatioRow is the ratio on one case, or on all.
type RatioRow struct {
	Label string
	// Finding is the ratio in words, and Interval its interval, if it has one.
	Finding  Span
	Interval string
	// Ratio is zero if there is none.
	Ratio, Low, High float64
	// Bound is set when the ratio is only a bound.
	Bound bool
}

func (c RatioChart) Name() (ChartKind, string) { return ratioKind, c.Solution }
func (c RatioChart) empty() bool               { return len(c.Rows) == 0 }

// A LimitsChart shows each solution's verdict along an axis of time limits.
type LimitsChart struct {
	Problem string
	// Limits are those that the axis must cover.
	Limits []float64
	Rows   []LimitsRow
	// Any limit between From and To separates the solutions. Both are zero if
	// none does, as is Suggested if there is no suggestion.
	From, To, Suggested float64
}

// A LimitsRow says what limit one solution needs.
type LimitsRow struct {
	Solution, Label string
	Needs           float64
	// Beyond is the tone of the verdict under a higher limit: good, bad, or faint
	// if it is unknown.
	Beyond Tone
}

func (c LimitsChart) Name() (ChartKind, string) { return limitsKind, c.Problem }
func (c LimitsChart) empty() bool               { return false }

// A GrowthChart shows one cost against the size of the input.
type GrowthChart struct {
	// Metric is the cost's name in results, and Label its name for people.
	Metric, Label string
	// IsTime is set if the cost is a time, and Limit is then the time limit.
	IsTime bool
	Limit  float64
	// Sizes ascend.
	Sizes []float64
	// Exponential is set if some series grows so.
	Exponential bool
	Series      []GrowthSeries
}

// A GrowthSeries holds the costs of one solution, and their law in words.
type GrowthSeries struct {
	Solution, Law string
	Points        []GrowthPoint
	// Fit, unless nil, gives the cost at a size by that law.
	Fit func(size float64) float64
}

// A GrowthPoint is a positive cost, which is only a lower bound if Capped.
type GrowthPoint struct {
	Size   int
	Cost   float64
	Capped bool
}

func (c GrowthChart) Name() (ChartKind, string) { return growthKind, c.Metric }
func (c GrowthChart) empty() bool               { return len(c.Sizes) < 2 }

// Charts lists the charts among some blocks and in their sections.
func Charts(blocks []Block) []Chart {
	var charts []Chart
	for _, b := range blocks {
		if s, ok := b.(Section); ok {
			charts = append(charts, Charts(s.Body)...)
		} else if c, ok := b.(Chart); ok && !c.empty() {
			charts = append(charts, c)
		}
	}
	return charts
}
