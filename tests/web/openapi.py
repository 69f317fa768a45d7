"""Prints the OpenAPI document, against which `npm run check` holds the page's JavaScript."""

import json

from app.api.main import create_app
from app.features.service.warm_up import warm_up
from app.jobs.serving import ServingWorkspace
from app.workspace.settings import Settings

if __name__ == "__main__":
    print(json.dumps(create_app(ServingWorkspace(Settings.model_construct(), warm_up)).openapi()))
