//! Compares what a driver makes of the two compilers' modules.

use std::process::ExitCode;

use super::{Bench, Row, cached};
use crate::{Cost, Job, Result, Shader};

impl Bench {
    pub(super) fn costs(&self, rows: &[Row]) -> ExitCode {
        let mut measured = Vec::<[Cost; 2]>::new();
        for row in rows {
            let costs = self.prepare(row).and_then(|(setup, [reference, ours])| {
                let job = setup.job(1);
                Ok([self.cost(&reference, &job)?, self.cost(&ours, &job)?])
            });
            match costs {
                Ok([theirs, ours]) => {
                    println!("{theirs} -> {ours}  {}", row.0);
                    measured.push([theirs, ours]);
                }
                Err(error) => {
                    println!("not measured: {}\n    {}", error.to_string().lines().next().unwrap_or_default(), row.0)
                }
            }
        }
        let summary = |of: fn(&Cost) -> u64| {
            let ratios = measured.iter().map(|[theirs, ours]| of(ours).max(1) as f64 / of(theirs).max(1) as f64);
            let mean = (ratios.clone().map(f64::ln).sum::<f64>() / measured.len() as f64).exp();
            format!("{mean:.3} (at most {:.2})", ratios.fold(0.0, f64::max))
        };
        let (instructions, registers) = (summary(|it| it.instructions), summary(|it| it.registers));
        let spills = measured.iter().filter(|[theirs, ours]| ours.spilled > 0 && theirs.spilled == 0).count();
        println!(
            "{} shaders: instructions {instructions}, registers {registers}, {spills} spill only here",
            measured.len()
        );
        ExitCode::from(u8::from(spills > 0 || measured.is_empty()))
    }

    /// Writes the driver's listings of each row to the current folder.
    pub(super) fn listings(&self, rows: &[Row]) -> Result<ExitCode> {
        for (at, row) in rows.iter().enumerate() {
            let (setup, pipelines) = self.prepare(row)?;
            for (name, pipeline) in ["dxc", "hlslc"].into_iter().zip(pipelines) {
                std::fs::write(format!("{at}.{name}.txt"), self.lab.driver_listing(&pipeline, &setup.job(1))?)?;
            }
            println!("{at}  {}", row.0);
        }
        Ok(ExitCode::SUCCESS)
    }

    fn cost(&self, pipeline: &[Shader], job: &Job) -> Result<Cost> {
        let driver = ["HLSLC_DRIVER", "RADV_FORCE_FAMILY"].map(std::env::var_os);
        let codes = Vec::from_iter(pipeline.iter().map(|shader| &shader.code));
        let bytes = cached((driver, codes), "cost", || Ok(postcard::to_stdvec(&self.lab.cost(pipeline, job)?)?))?;
        Ok(postcard::from_bytes(&bytes)?)
    }
}
