//! Feeds one law through each framework's own runner.

use std::cell::RefCell;

use arbitrary::Unstructured;
use hexrules::{seeded, testing::laws::Law};
use proptest::{
    prelude::{TestCaseError, any},
    test_runner::{Config, RngSeed, TestError, TestRunner},
};
use quickcheck::{Gen, QuickCheck, TestResult, Testable};

use crate::{inputs::Input, setting};

/// A test fails if fewer than one input in so many meets the premise.
const MOST_INPUTS_A_CASE: u64 = 200;

#[derive(Clone, Copy)]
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

#[derive(Clone, Copy)]
pub struct Run {
    pub law: &'static Law,
    pub driver: Driver,
    pub seed: u64,
    pub cases: u64,
}

impl Run {
    /// Fails with a report.
    pub fn on<T: Input>(self) -> Result<(), String> {
        match self.driver {
            Driver::Proptest => self.under_proptest::<T>(),
            Driver::Quickcheck => self.under_quickcheck::<T>(),
            Driver::Arbitrary => self.under_arbitrary::<T>(),
        }
    }

    fn most_inputs(self) -> u64 {
        (self.cases + 10) * MOST_INPUTS_A_CASE
    }

    fn too_few(self) -> String {
        format!("# too few inputs meet the premise of the law `{}`", self.law.name())
    }

    fn under_proptest<T: Input>(self) -> Result<(), String> {
        let mut runner = TestRunner::new(Config {
            cases: self.cases.try_into().unwrap_or(u32::MAX),
            max_global_rejects: self.most_inputs().try_into().unwrap_or(u32::MAX),
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            ..Config::default()
        });
        let result = runner.run(&any::<T>(), |input| match input.check(self.law) {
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

    fn under_quickcheck<T: Input>(self) -> Result<(), String> {
        thread_local! {
            // quickcheck keeps a result's text to itself.
            static REPORT: RefCell<String> = RefCell::default();
        }

        /// quickcheck's own properties are plain functions, which cannot hold a law.
        struct Property<T>(&'static Law, fn(&mut Gen) -> T);

        impl<T: Input> Testable for Property<T> {
            fn result(&self, source: &mut Gen) -> TestResult {
                let Self(law, make) = *self;
                let input = make(source);
                match input.check(law) {
                    Ok(0) => TestResult::discard(),
                    Ok(_) => TestResult::passed(),
                    Err(_) => {
                        REPORT.set(input.report(law));
                        TestResult::failed()
                    }
                }
            }
        }

        let size = setting("QUICKCHECK_GENERATOR_SIZE", 100)?;
        let mut runner = QuickCheck::new()
            .rng(Gen::from_size_and_seed(size as usize, self.seed))
            .tests(self.cases)
            .max_tests(setting("QUICKCHECK_MAX_TESTS", self.most_inputs())?);
        match runner.quicktest(Property(self.law, <T as quickcheck::Arbitrary>::arbitrary)) {
            Ok(passed) if passed >= self.cases => Ok(()),
            Ok(_) => Err(self.too_few()),
            Err(_) => Err(REPORT.take()),
        }
    }

    fn under_arbitrary<T: Input>(self) -> Result<(), String> {
        let mut random = seeded(self.seed);
        let mut passed = 0;
        for _ in 0..self.most_inputs() {
            if passed == self.cases {
                return Ok(());
            }
            // Short inputs are as likely as long ones, as they are under a fuzzer.
            let length = random() % (4 << (random() % 7));
            let bytes: Vec<u8> = (0..length).map(|_| random() as u8).collect();
            let input = T::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap();
            match input.check(self.law) {
                Ok(0) => {}
                Ok(_) => passed += 1,
                Err(_) => return Err(input.report(self.law)),
            }
        }
        Err(self.too_few())
    }
}
