//! Feeds one law through each framework's own runner.

use std::cell::RefCell;

use arbitrary::Unstructured;
use hexrules::{
    seeded,
    testing::laws::{Law, Verdict},
};
use proptest::{
    prelude::{TestCaseError, any},
    test_runner::{Config, RngSeed, TestError, TestRunner},
};
use quickcheck::{Gen, QuickCheck, TestResult, Testable};

use crate::{inputs::Input, settings::Settings};

/// A test fails if fewer than one input in this many meets the premise.
const MOST_INPUTS_A_CASE: u64 = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Driver {
    Proptest,
    Quickcheck,
    Arbitrary,
}

impl Driver {
    pub const ALL: [Self; 3] = [Self::Proptest, Self::Quickcheck, Self::Arbitrary];

    pub fn name(self) -> &'static str {
        match self {
            Self::Proptest => "proptest",
            Self::Quickcheck => "quickcheck",
            Self::Arbitrary => "arbitrary",
        }
    }

    pub fn cases_variable(self) -> &'static str {
        match self {
            Self::Proptest => "PROPTEST_CASES",
            Self::Quickcheck => "QUICKCHECK_TESTS",
            Self::Arbitrary => "ARBITRARY_CASES",
        }
    }
}

type Checker<T> = Box<dyn Fn(&T) -> Verdict>;

#[derive(Clone, Copy)]
pub struct Run {
    pub law: &'static Law,
    pub driver: Driver,
    pub settings: Settings,
}

impl Run {
    /// Fails with a report.
    pub fn on<T: Input>(self) -> Result<(), String> {
        self.watching(|_: &T| {})
    }

    /// The same run, which shows each input to `watch` as well.
    pub fn watching<T: Input>(self, watch: impl Fn(&T) + 'static) -> Result<(), String> {
        let check: Checker<T> = Box::new(move |input| {
            watch(input);
            input.check(self.law)
        });
        match self.driver {
            Driver::Proptest => self.under_proptest(check),
            Driver::Quickcheck => self.under_quickcheck(check),
            Driver::Arbitrary => self.under_arbitrary(check),
        }
    }

    fn most_inputs(self) -> u64 {
        self.settings.cases.saturating_add(10).saturating_mul(MOST_INPUTS_A_CASE)
    }

    fn too_few(self) -> String {
        format!("# too few inputs meet the premise of the law `{}`", self.law.name())
    }

    fn under_proptest<T: Input>(self, check: Checker<T>) -> Result<(), String> {
        let mut runner = TestRunner::new(Config {
            cases: self.settings.cases.try_into().unwrap_or(u32::MAX),
            max_global_rejects: self.most_inputs().try_into().unwrap_or(u32::MAX),
            rng_seed: RngSeed::Fixed(self.settings.seed),
            failure_persistence: None,
            ..Config::default()
        });
        let result = runner.run(&any::<T>(), |input| match check(&input) {
            Ok(0) => Err(TestCaseError::reject("the premise")),
            Ok(_) => Ok(()),
            Err(how) => Err(TestCaseError::fail(how)),
        });
        match result {
            Ok(()) => Ok(()),
            Err(TestError::Abort(_)) => Err(self.too_few()),
            Err(TestError::Fail(_, input)) => Err(input.report(self.law)),
        }
    }

    fn under_quickcheck<T: Input>(self, check: Checker<T>) -> Result<(), String> {
        thread_local! {
            // quickcheck keeps a result's text to itself.
            static REPORT: RefCell<String> = RefCell::default();
        }

        /// quickcheck's own properties are plain functions, which cannot hold a law.
        struct Property<T> {
            law: &'static Law,
            check: Checker<T>,
        }

        impl<T: Input> Testable for Property<T> {
            fn result(&self, source: &mut Gen) -> TestResult {
                let input = <T as quickcheck::Arbitrary>::arbitrary(source);
                match (self.check)(&input) {
                    Ok(0) => TestResult::discard(),
                    Ok(_) => TestResult::passed(),
                    Err(_) => {
                        REPORT.set(input.report(self.law));
                        TestResult::failed()
                    }
                }
            }
        }

        let size = self.settings.quickcheck_size;
        let mut runner = QuickCheck::new()
            .rng(Gen::from_size_and_seed(size as usize, self.settings.seed))
            .tests(self.settings.cases)
            .max_tests(self.settings.quickcheck_most_inputs.unwrap_or(self.most_inputs()));
        match runner.quicktest(Property { law: self.law, check }) {
            Ok(passed) if passed >= self.settings.cases => Ok(()),
            Ok(_) => Err(self.too_few()),
            Err(_) => Err(REPORT.take()),
        }
    }

    fn under_arbitrary<T: Input>(self, check: Checker<T>) -> Result<(), String> {
        let mut random = seeded(self.settings.seed);
        let mut passed = 0;
        for _ in 0..self.most_inputs() {
            if passed == self.settings.cases {
                return Ok(());
            }
            // Short inputs are as likely as long ones, as they are under a fuzzer.
            let length = random() % (4 << (random() % 7));
            let bytes: Vec<u8> = (0..length).map(|_| random() as u8).collect();
            let input = T::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap();
            match check(&input) {
                Ok(0) => {}
                Ok(_) => passed += 1,
                Err(_) => return Err(input.report(self.law)),
            }
        }
        Err(self.too_few())
    }
}
