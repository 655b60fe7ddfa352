/* Everything that crosses between a GoldSrc engine and a game. The one input of bindgen. */
#pragma once

#include "base.h"
#include "entity.h"
#include "network.h"
#include "movement.h"
#include "server_engine.h"
#include "server_game.h"
#include "client_entity.h"
#include "effects.h"
#include "client_services.h"
#include "studio_file.h"
#include "studio_api.h"
#include "client_engine.h"
#include "client_game.h"
