"""The catalogue's entries for El-Yaniv and Wiener (JMLR 2010)."""

from dataclasses import replace

from selviz.experiments import characterizing, compression, dimension, envelopes, growth, singletons
from selviz.experiments.entry import DELTA, Entry, Knob
from selviz.selective.bounds import MAX_LIMIT_DELTA

SIZES = (5, 10, 20, 30, 50, 100, 200, 300, 500, 1_000, 2_000, 5_000, 10_000)
M = Knob("m", "Sample size m", SIZES)
SMALL_M = replace(M, values=tuple(m for m in SIZES if m <= 1_000))
LARGEST_M = Knob("m", "Largest sample m", (1_000, 10_000, 100_000, 1_000_000))
LIMIT_DELTA = replace(DELTA, values=tuple(d for d in DELTA.values if float(d) <= MAX_LIMIT_DELTA))
CLASS_SIZE = Knob("class_size", "Class size |F|", (3, 5, 10, 20, 50, 100, 200, 500, 1_000))
VC_DIMENSION = Knob("vc_dimension", "VC dimension v", (1, 2, *CLASS_SIZE.values))
MIXING = Knob("mixing", "Chance of guessing α", tuple(tenths / 10 for tenths in range(11)))
HYPOTHESES = Knob("hypotheses", "Class", tuple(compression.TRUTHS))
COMPONENTS = Knob("components", "Gaussians", (1, 2, 3, 5, 8))
GROWN = Knob("trials", "Samples", (5, 10, 20, 50, 100))
DIMENSION = Knob("dimension", "Dimension d", dimension.DIMENSIONS)

SLACK = r"K(v) = v - \tfrac{16}{3}\ln\tfrac{1}{1-2\delta}"
INVERSION = r"\overline{\mathrm{Bin}}"
REJECTION_RATE = r"1 - \Phi = O\Big(\frac{(\log m)^{d^2}}{m\,\delta^{(d+3)/2}}\Big)"

RARE_POINTS = (
    "We test it on the hard case: each rule says + at one rare point of its own, and nearly all "
    "draws land on one common point that teaches nothing."
)
WORST_RULE = (
    "We test it on a hard case: half of the rules err slightly more often than the bound allows, "
    "and the learner picks the worst rule that fits."
)
COIN_LABELS = (
    "We test it on the hard case: one common point, and v rare points whose labels are fresh coin "
    "flips for each sample."
)

ENTRIES = (
    Entry(
        "finite-coverage",
        "A finite class guarantees coverage (Theorem 8)",
        "Answer only where all the rules that fit your sample agree. You never err, and with "
        "chance at least 1 − δ your coverage Φ is this or more.",
        r"\Phi \ge 1 - \frac1m\Big(\ln 2 \cdot \min(|F|, |X|) + \ln\frac1\delta\Big)",
        "We test it on a hard case. The true label is always −, and each wrong rule says + at one "
        "rare point of its own, which must be rejected until a sample includes it.",
        singletons.finite_coverage_steps,
        (M, DELTA, CLASS_SIZE),
    ),
    Entry(
        "coverage-limit",
        "A finite class also limits coverage (Theorem 11)",
        "For some finite class and distribution, with chance at least δ, a learner that never "
        "errs has coverage Φ no higher than this.",
        rf"\Phi \le 1 - \frac12\,{INVERSION}\Big(m, \frac{{|F|}}{{2}}, 2\delta\Big), \qquad "
        rf"{INVERSION}(m, k, \delta) = "
        r"\max\{p : \Pr[\mathrm{Binomial}(m, p) \le k] \ge \delta\}",
        RARE_POINTS,
        singletons.coverage_limit_steps,
        (M, LIMIT_DELTA, CLASS_SIZE),
    ),
    Entry(
        "empty-target",
        "Sometimes only seen points can be answered (Remark 12)",
        "If every true label is −, but any one point could be the only +, a cautious learner "
        "answers only the points that it has seen.",
        r"\Phi = \frac{\text{distinct points seen}}{|F| - 1} \le \frac{m}{|F| - 1}"
        r"\quad\text{(ours)}",
        "There are |F| − 1 equally likely points. One rule says − at all of them, and each other "
        "rule says + at just one.",
        singletons.empty_target_steps,
        (M, LIMIT_DELTA, CLASS_SIZE),
    ),
    Entry(
        "explicit-coverage-limit",
        "The limit on coverage as a simple formula (Corollary 13, corrected)",
        "In a hard case, with chance at least δ, a learner that never errs rejects a share that "
        "grows like |F| / m. So the guarantee on coverage is the best possible, up to a constant.",
        rf"\Phi \le \max\Big(\frac12,\ 1 - \frac{{K(|F|)}}{{8m}}\Big), \qquad {SLACK}",
        RARE_POINTS,
        singletons.explicit_coverage_limit_steps,
        (M, LIMIT_DELTA, CLASS_SIZE),
    ),
    Entry(
        "zero-coverage",
        "An infinite class can leave no coverage (Theorem 14)",
        "For lines, there is a distribution on which a learner that never errs must reject "
        "everything, however many points it has seen.",
        r"\Phi = 0 \quad\text{for every } m",
        "The points lie on two facing arcs, one for each label. A line can cut any new point off "
        "its arc and still fit the sample, so that point could have either label.",
        compression.zero_coverage_steps,
        (SMALL_M,),
    ),
    Entry(
        "characterizing-set",
        "A few points fix all the answers (Definitions 15 to 18)",
        "A few points, the compression set, fix what a cautious learner answers. The complexity γ "
        "measures how varied the regions answered from n points can be.",
        r"\hat n = \min\{|S'| : S' \subseteq S,\ VS_{S'} = VS_S\}, \qquad "
        r"\gamma(F, n) = \mathrm{VCdim}(H_n)",
        "The rules are thresholds on a line. The characterizing hypothesis is 1 where the learner "
        "answers and 0 where it rejects; Hₙ holds those of all samples of n points.",
        characterizing.characterizing_set_steps,
        (SMALL_M,),
    ),
    Entry(
        "vc-risk",
        "The risk of answering everything (Theorem 20)",
        "With chance at least 1 − δ, every rule that fits the sample, from a class of VC dimension "
        "h, has risk R at most this.",
        r"R(f) \le \frac2m\Big(h \ln_+\frac{2em}{h} + \ln\frac2\delta\Big)",
        "Points are uniform on a square. Of the most extreme rules that fit each sample, we "
        "measure the one that errs most.",
        compression.vc_risk_steps,
        (M, DELTA, HYPOTHESES),
    ),
    Entry(
        "complexity-coverage",
        "A small compression set gives high coverage (Theorem 21)",
        "With chance at least 1 − δ, a sample with a small compression set gives a cautious "
        "learner at least this coverage Φ, whatever the distribution.",
        r"\Phi \ge 1 - \frac2m\Big(\gamma \ln_+\frac{2em}{\gamma} + "
        r"\ln\frac{2}{a_{\hat n}\delta}\Big), \qquad \gamma = \gamma(F, \hat n)",
        "Points are uniform on a square. Thresholds have γ = 2 and a = 1/2. Intervals, once a + is "
        "seen, have γ = 4 and a = 1/4. Lines take γ from Lemma 27, and a = 2⁻ⁿ.",
        compression.complexity_coverage_steps,
        (M, DELTA, HYPOTHESES),
    ),
    Entry(
        "linear-complexity",
        "The complexity of lines (Lemma 27)",
        "For half-spaces in d dimensions, the complexity γ grows only like a power of the "
        "compression set's size n.",
        r"\gamma(F, n) \le 83\,(d+1)^3 \Big(\frac{2en}{d}\Big)^{\lfloor (d+1)/2 \rfloor} \log_2 n",
        "The rules are lines on a uniform square, so d = 2. We measure n, but not γ itself.",
        compression.linear_complexity_steps,
        (M,),
    ),
    Entry(
        "linear-coverage",
        "Guaranteed coverage for half-spaces (Corollary 28)",
        "With chance at least 1 − δ, a cautious learner of half-spaces has at least this coverage "
        "Φ. Even in the plane, that promises nothing below about a million points.",
        r"\Phi \ge 1 - \frac2m\Big(83(d+1)^3 \Lambda \ln_+\frac{2em}{\Lambda} + "
        r"\ln\frac{2}{a_{\hat n}\delta}\Big), \qquad \text{ours: } \Phi \ge "
        r"\Big(\frac{\delta}{(\hat n+1)(\hat n+2)\binom{m}{\hat n}}\Big)^{1/(m-\hat n)}",
        "Points are uniform on a square, or Gaussian if d > 2. With n of them in the compression "
        "set, a = 2⁻ⁿ and Λ = (2en/d)^⌊(d+1)/2⌋ log₂ n.",
        compression.linear_coverage_steps,
        (M, DELTA, DIMENSION),
    ),
    Entry(
        "dimension-coverage",
        "The price of dimension (measured, beside Corollary 33)",
        "In more dimensions, half-spaces have more ways to fit the same points, so a cautious "
        "learner needs a larger sample to reach the same coverage Φ.",
        REJECTION_RATE,
        "Points come from one round Gaussian in d dimensions, and are + on one side of its centre. "
        "The compression set is the fewest of them that give the same answers.",
        dimension.coverage_by_dimension_steps,
        (replace(LARGEST_M, values=(100, 1_000, 10_000)), GROWN),
    ),
    Entry(
        "hull-growth",
        "Gaussian hulls have few corners (Lemma 31)",
        "Take m points from a Gaussian and keep those on one side of a line. On average, the "
        "corners of their convex hull grow no faster than log m.",
        r"\mathbb{E}[\text{corners of the hull}] = O\big((\log m)^{d-1}\big), \qquad d = 2",
        "We draw m points, and count the corners of the hull of those labelled +.",
        growth.hull_growth_steps,
        (LARGEST_M, COMPONENTS, GROWN),
    ),
    Entry(
        "compression-growth",
        "On Gaussians the compression set stays small (Lemma 32)",
        "For lines on a fixed mixture of Gaussians, with chance at least 1 − δ the compression "
        "set grows no faster than (log m) / δ.",
        r"\hat n = O\Big(\frac{(\log m)^{d-1}}{\delta}\Big), \qquad d = 2",
        "We plot its mean size. At most a share δ of samples can exceed the mean divided by δ.",
        growth.compression_growth_steps,
        (LARGEST_M, COMPONENTS, GROWN),
    ),
    Entry(
        "rejection-decay",
        "On Gaussians coverage tends to 1 (Corollary 33)",
        "For lines on a fixed mixture of Gaussians, with chance at least 1 − δ the share that a "
        "cautious learner rejects falls like 1 / m, up to powers of log m.",
        rf"{REJECTION_RATE}, \qquad d = 2",
        "Each sample's chance of rejecting is computed exactly. Only our bound depends on δ.",
        growth.rejection_decay_steps,
        (LARGEST_M, DELTA, COMPONENTS, GROWN),
    ),
    Entry(
        "consistent-risk",
        "The risk of a finite class (Theorem 35)",
        "With chance at least 1 − δ, every rule from a finite class that fits the sample has risk "
        "R at most this.",
        r"R(f) \le \frac1m\Big(\ln|F| + \ln\frac1\delta\Big)",
        WORST_RULE,
        envelopes.consistent_risk_steps,
        (M, DELTA, CLASS_SIZE),
    ),
    Entry(
        "lower-envelope",
        "A trade-off that can be reached: the lower envelope (Theorem 36)",
        "Where the rules that fit disagree, guess with chance α. Then with chance at least 1 − δ, "
        "your risk R at coverage Φ is at most this.",
        r"R \le \frac{1 - \Phi_0/\Phi}{1 - \Phi_0} \cdot \frac1m\Big(\ln|F| + \ln\frac2\delta\Big),"
        r" \qquad \Phi_0 = 1 - \frac1m\Big(|F| \ln 2 + \ln\frac2\delta\Big)",
        f"{WORST_RULE} A dot with more risk than the dashed line breaks the bound.",
        envelopes.lower_envelope_steps,
        (M, DELTA, CLASS_SIZE, MIXING),
    ),
    Entry(
        "upper-envelope",
        "A trade-off that cannot be beaten: the upper envelope (Theorem 37)",
        "For some distribution, with chance at least δ, any learner with coverage Φ has risk "
        "R at least this.",
        r"R \ge \min\Big(\frac12 - \frac{1}{4\Phi},\ \frac12 - \frac{1}{2\Phi} + "
        rf"\frac{{K(v)}}{{16m\Phi}}\Big), \qquad {SLACK}",
        f"{COIN_LABELS} At a point it has not seen, the learner guesses with chance α.",
        envelopes.upper_envelope_steps,
        (M, LIMIT_DELTA, VC_DIMENSION, MIXING),
    ),
    Entry(
        "high-coverage-risk",
        "High coverage forces risk (Corollary 38, corrected)",
        "For some distribution, with chance at least δ, a learner that answers nearly "
        "everything has a risk R that grows like v / m.",
        r"\Phi \ge \max\Big(\frac34,\ 1 - \frac{K(v)}{16m}\Big) \implies "
        rf"R \ge \min\Big(\frac16,\ \frac{{K(v)}}{{32m}}\Big), \qquad {SLACK}",
        f"{COIN_LABELS} The learner answers everything.",
        envelopes.high_coverage_risk_steps,
        (M, LIMIT_DELTA, VC_DIMENSION),
    ),
)
