//! The files that describe several outputs at once: each pipeline's layout, and the project's headers.

use std::sync::{Arc, Mutex, PoisonError};

use base::HashMap;
use driver::Digest;
use hlslc::reflection::{PipelineLayout, Reflection};

use super::cache::Cache;
use super::job::Job;
use super::manifest::Project;
use super::sources::hash;
use super::worker::Worker;
use crate::header::{self, Program, Shader, Variant};
use crate::{Result, compile, failure, files};

/// Each distinct reflection once, by its hash. Those of jobs that are up to date come from the cache.
#[derive(Default)]
pub struct Reflections(Mutex<HashMap<Digest, Arc<Reflection>>>);

impl Reflections {
    pub fn keep(&self, reflection: &Reflection, cache: Option<&Cache>) -> Digest {
        let key = hash(&postcard::to_stdvec(reflection).unwrap_or_default());
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(|| {
            cache.inspect(|cache| cache.put(&key, reflection));
            Arc::new(reflection.clone())
        });
        key
    }

    pub fn get(&self, key: &Digest, cache: Option<&Cache>) -> Option<Arc<Reflection>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(key) {
            known.insert(*key, Arc::new(cache?.get(key)?));
        }
        known.get(key).cloned()
    }
}

type Described<'a> = (&'a Job, Option<Arc<Reflection>>);

impl Worker<'_> {
    /// `reflections` has one for each job that wants one and has succeeded. A file waits until all of its jobs have.
    pub fn write_summaries(&self, project: &Project, reflections: &HashMap<usize, Digest>) -> Result<()> {
        let describe =
            |(index, job)| (job, reflections.get(&index).and_then(|key| self.reflections.get(key, self.cache)));
        let jobs: Vec<Described> = project.jobs.iter().enumerate().map(describe).collect();
        let (mut products, mut shaders) = (Vec::new(), Vec::new());
        for group in jobs.chunk_by(|a, b| a.0.is_in_group_of(b.0)) {
            let all: Option<Vec<&Reflection>> = group.iter().map(|it| it.1.as_deref()).collect();
            let Some((all, own)) = all.zip(group[0].0.group()) else { continue };
            let layout = own.pipeline.map(|_| PipelineLayout::new(&all));
            products.extend(layout.iter().map(|layout| compile::text(&own.layout_file, layout.to_json())));
            if !project.headers.is_empty() {
                let (name, target, programs) = (&*own.name, own.target.name(), programs(group, &all)?);
                shaders.push(Shader { name, target, axes: axes(group[0].0), layout, programs });
            }
        }
        if jobs.iter().all(|it| it.1.is_some()) {
            for path in &project.headers {
                products.push(compile::text(path, header::write(path, &shaders)?));
            }
        }
        match products.iter().find(|it| !self.sources.outputs.writers_of(&it.0).is_empty()) {
            Some((path, _)) => Err(failure(format!("two outputs would be written to '{path}'"))),
            None => self.save(&Default::default(), &products),
        }
    }
}

fn axes(job: &Job) -> Vec<(String, Vec<String>)> {
    let all = job.group().into_iter().flat_map(|group| &group.matrix.0);
    all.map(|(name, choices)| (name.clone(), choices.iter().map(|it| it.text()).collect())).collect()
}

fn programs<'a>(group: &[Described<'a>], reflections: &[&'a Reflection]) -> Result<Vec<Program<'a>>> {
    let mut programs: Vec<Program> = Vec::new();
    for (&(job, _), reflection) in group.iter().zip(reflections) {
        let Some(origin) = &job.command.origin else { continue };
        let variant = Variant {
            number: job.permutation,
            suffix: origin.group.matrix.permutation(job.permutation).suffix,
            code: files::read(&job.title())?,
            reflection,
        };
        match programs.iter_mut().find(|it| it.label == origin.label) {
            Some(program) => program.variants.push(variant),
            None => programs.push(Program { label: &origin.label, variants: vec![variant] }),
        }
    }
    Ok(programs)
}
