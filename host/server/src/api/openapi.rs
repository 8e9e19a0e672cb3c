//! Completes the OpenAPI document that the routes describe.

use fuelpit_core::replay::MatchResult;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use utoipa::PartialSchema;
use utoipa::openapi::schema::{Object, OneOfBuilder, Type};
use utoipa::openapi::{OpenApi, Ref};

use crate::problem::Problem;

/// The engine's types have JSON schemas of their own, which `document` adds.
pub(crate) fn result_schema() -> OneOfBuilder {
    OneOfBuilder::new().item(Ref::from_schema_name("MatchResult")).item(Object::with_type(Type::Null))
}

pub(super) fn document(routes: &OpenApi) -> Value {
    let mut document = json!(routes);
    document["info"] = json!({ "title": "fuelpit", "version": env!("CARGO_PKG_VERSION") });
    document["components"]["securitySchemes"] = json!({ "token": { "type": "http", "scheme": "bearer" } });

    let schemas = &mut document["components"]["schemas"];
    schemas["Problem"] = json!(Problem::schema());
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut generator = settings.into_generator();
    generator.subschema_for::<MatchResult>();
    for (name, schema) in generator.take_definitions(true) {
        schemas[name] = schema;
    }

    let problem = json!({
        "description": "An error",
        "content": { "application/problem+json": { "schema": { "$ref": "#/components/schemas/Problem" } } },
    });
    let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in paths.filter_map(Value::as_object_mut).flat_map(|methods| methods.values_mut()) {
        operation["responses"]["default"] = problem.clone();
    }
    document
}
